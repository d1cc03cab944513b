# Java that wraps a C library, as a C project. Needs cezve and JDK 25 on PATH, which `scripts/demo zlib` sees to, and
# zlib's headers (zlib1g-dev or zlib-devel). Once it is translated, build/project needs only make and a C compiler.

run: build/project/dist/Makefile
	$(MAKE) -C build/project/dist LIBS=-lz
	build/project/dist/build/zlib

# The skeletons follow the Java source, and keep the code that is written in them.
build/project/dist/Makefile: src/Zlib.java $(wildcard native/*.c)
	javac -d build/classes src/Zlib.java
	cezve skeletons -cp build/classes -o native
	cezve translate -cp build/classes --main sample.Zlib --natives native -o build/project --name zlib
	touch $@

clean:
	rm -rf build

.PHONY: run clean
