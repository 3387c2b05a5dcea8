# Integers and arrays: flips every permutation.
require_relative '../shipped'

SCALE.times { run_shipped 'so_fannkuch', 'N = 9' => 'N = 8', 'def puts' => 'def unused' }
