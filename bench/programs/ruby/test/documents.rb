# Broad library code: parses options, and pretty-prints and wraps records.
require 'optparse'
require 'pp'
require 'shellwords'

Part = Struct.new(:name, :sizes, :options)

Integer(ARGV[0]).times do |turn|
  parts = (1..60).map do |i|
    options = {}
    OptionParser.new do |parser|
      parser.on('-c', '--count N', Integer)
      parser.on('-l', '--label TEXT')
      parser.on('--[no-]spare')
    end.parse("--count #{i * turn} -l 'nut #{i}' --no-spare".shellsplit, into: options)
    Part.new("part #{i}", (1..i % 9).to_a, options)
  end
  puts parts.group_by { |part| part.sizes.sum % 4 }.pretty_inspect.sum
end
