# Trains a program, builds it with pgoco, and links it a second time in pgoco's function order.
#
#   make CONFIG=path/to/pgoco.cfg PGOCO=path/to/pgoco
CONFIG ?= $(shell pkg-config --variable=config pgoco)
PGOCO ?= pgoco
LLVM_MAJOR ?= 22
CC = clang-$(LLVM_MAJOR)
CFLAGS = -O2 -flto=thin
SOURCES = main.c spell.c
OBJECTS = $(SOURCES:.c=.o)

# With the cache, the second link generates no code.
LINK = $(CC) $(CFLAGS) --config=$(CONFIG) -Wl,--thinlto-cache-dir=lto-cache $(OBJECTS)

.DELETE_ON_ERROR:

spell: $(OBJECTS) order.txt
	$(LINK) -Wl,--symbol-ordering-file=order.txt -o $@

order.txt: spell-unordered
	$(PGOCO) order $< -o $@

spell-unordered: $(OBJECTS)
	$(LINK) -o $@

%.o: %.c spell.h spell.profdata
	$(CC) $(CFLAGS) --config=$(CONFIG) -fprofile-use=spell.profdata -c $< -o $@

spell.profdata: $(SOURCES) spell.h
	$(CC) $(CFLAGS) -fuse-ld=lld -fprofile-generate $(SOURCES) -o spell-training
	LLVM_PROFILE_FILE=spell.profraw ./spell-training
	llvm-profdata-$(LLVM_MAJOR) merge spell.profraw -o $@
