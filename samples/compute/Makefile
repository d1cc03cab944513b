# Heap sort and an FFT in Java, through JNI and as injected C. `make hotspot` runs the first two on the JVM.
# Needs cezve and JDK 25 on PATH; `scripts/demo compute` sees to both.

INCLUDE = $(dir $(realpath $(shell command -v javac)))../include

run: build/compute
	build/compute java jni injected

hotspot: build/classes build/libcompute.so
	java --enable-native-access=ALL-UNNAMED -Djava.library.path=build -cp build/classes sample.Compute java jni

build/compute: build/classes $(wildcard native/*)
	cezve build --release --enable-native-access=ALL-UNNAMED -cp build/classes --main sample.Compute --natives native -o $@

build/libcompute.so: native/jni_compute.c native/algorithms.h | build/classes
	$(CC) -O2 -shared -fPIC -I$(INCLUDE) -I$(INCLUDE)/linux $< -lm -o $@

build/classes: src/Compute.java
	javac -d $@ $^
	touch $@

clean:
	rm -rf build

.PHONY: run hotspot clean
