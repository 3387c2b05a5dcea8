# Calls, blocks, exceptions, objects, arrays, strings and arithmetic.
require_relative '../shipped'

run_shipped 'app_fib', 'fib(34)' => "#{SCALE}.times { fib(24) }"
run_shipped 'app_raise', '300000' => "#{1000 * SCALE}"
run_shipped 'app_strconcat', '2_000_000' => "#{10_000 * SCALE}"
run_shipped 'so_array', 'n = 9000' => "n = #{900 * SCALE}", '999' => '99'
run_shipped 'so_exception', '250000' => "#{1000 * SCALE}"
run_shipped 'so_fasta', '250_000' => "#{1000 * SCALE}"
run_shipped 'so_lists', 'NUM = 300' => "NUM = #{2 * SCALE}"
run_shipped 'so_matrix', 'n = 60' => "n = #{SCALE}"
run_shipped 'so_object', '1500000' => "#{15_000 * SCALE}"
run_shipped 'so_partial_sums', '2_500_000' => "#{10_000 * SCALE}"
run_shipped 'so_sieve', 'num = 500' => "num = #{4 * SCALE}"
run_shipped 'so_spectralnorm', 'n = 500' => "n = #{10 * SCALE}"
