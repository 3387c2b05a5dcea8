<?php
// The arrays and strings of Zend/bench.php.
require __DIR__ . '/../shipped.php';

define_bench_functions();
for ($turn = 0; $turn < $argv[1]; $turn++) {
    ary(10000);
    ary2(10000);
    ary3(200);
    hash1(10000);
    hash2(150);
    heapsort(2000);
    matrix(2);
    sieve(3);
    strcat(40000);
}
