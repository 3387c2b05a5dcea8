# Runs a script of Ruby's benchmark/ with pieces of its text replaced, mostly to set its size.
def run_shipped(name, changes = {})
  text = File.read("#{ARGV[1]}/benchmark/#{name}.rb")
  changes.each do |old, new|
    text.sub!(old) { new } or abort "#{name} lacks '#{old}'"
  end
  arguments = ARGV.slice!(0..) # some scripts would take a size from them
  eval(text, TOPLEVEL_BINDING.dup, name)
ensure
  ARGV.replace(arguments) if arguments
end

SCALE = Integer(ARGV[0])
$VERBOSE = nil
