<?php
// The calls and loops of Zend/bench.php.
require __DIR__ . '/../shipped.php';

define_bench_functions(['< 1000000' => '< 100000']);
for ($turn = 0; $turn < $argv[1]; $turn++) {
    simple();
    simplecall();
    simpleucall();
    simpleudcall();
    ackermann(5);
    fibo(23);
    nestedloop(8);
}
