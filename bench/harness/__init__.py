"""What the commands of bench/ and training/ share. bench/README.md lists the modules."""
