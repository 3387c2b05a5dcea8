# Integers and arrays: flips every permutation.
require_relative '../shipped'

(4 * SCALE).times { run_shipped 'so_fannkuch', 'N = 9' => 'N = 7', 'def puts' => 'def unused' }
