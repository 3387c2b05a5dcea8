# Recursion, allocation and collection.
require_relative '../shipped'

SCALE.times do
  run_shipped 'so_binary_trees', 'max_depth = 16' => 'max_depth = 9',
                                 '# disable puts' => 'puts_orig str'
end
