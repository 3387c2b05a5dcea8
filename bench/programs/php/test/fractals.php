<?php
// The floating point of Zend/bench.php.
require __DIR__ . '/../shipped.php';

define_bench_functions(['$color=1000' => '$color=60', '$k<5000' => '$k<300']);
for ($turn = 0; $turn < $argv[1]; $turn++) {
    mandel();
    mandel2();
}
