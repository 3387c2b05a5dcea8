<?php
// The text of a benchmark that PHP ships, without its opening tag, and with sizes replaced.
function shipped(string $name, array $sizes): string {
    $text = file_get_contents("{$_SERVER['argv'][2]}/Zend/$name");
    foreach ($sizes as $old => $new) {
        $text = str_replace($old, $new, $text, $count);
        if (!$count) throw new RuntimeException("$name lacks '$old'");
    }
    return substr($text, strlen('<?php'));
}

// Defines the functions of bench.php. The rest of it prints times, which vary.
function define_bench_functions(array $sizes = []): void {
    eval(strstr(shipped('bench.php', $sizes), '$t0 = $t = start_test();', true));
}
