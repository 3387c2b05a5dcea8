<?php
// Zend/micro_bench.php: calls, properties, constants and conditions.
require __DIR__ . '/../shipped.php';

eval(shipped('micro_bench.php', ['N = 5000000' => 'N = ' . 5000 * $argv[1]]));
