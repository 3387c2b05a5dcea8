# Floating point in small objects: a ray tracer.
require_relative '../shipped'

run_shipped 'app_aobench', 'WIDTH = 256' => 'WIDTH = 6', 'HEIGHT = 256' => "HEIGHT = #{6 * SCALE}",
                           '# $fp.printf(*args)' => 'p args'
