# The standard library on text: addresses, templates, sets and sorting.
require_relative '../shipped'

require 'erb'
require 'set'
require 'tsort'

run_shipped 'app_uri', '100_000' => "#{500 * SCALE}"

text = File.read("#{ARGV[1]}/NEWS.md", encoding: 'UTF-8')
template = "<% rows.each do |word, n| %><%= word.capitalize %>: <%= format('%4d', n) %>\n<% end %>"
SCALE.times do
  words = text.scan(/[a-z]+/i).map(&:downcase)
  rows = words.tally.sort_by { |word, n| [-n, word] }
  followers = Hash.new { |hash, word| hash[word] = Set.new }
  words.each_cons(2) { |word, after| followers[word] << after }
  each_follower = ->(word, &block) { followers.fetch(word, []).each(&block) }
  groups = TSort.strongly_connected_components(followers.method(:each_key), each_follower)
  puts ERB.new(template).result(binding).size, groups.size
end
