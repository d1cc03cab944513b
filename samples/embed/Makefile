# A C program with Java inside. Needs cezve and JDK 25 on PATH; `scripts/demo embed` sees to both.

INCLUDE = $(dir $(realpath $(shell command -v javac)))../include

run: build/host
	build/host 100 19.99

build/host: src/host.c build/libprices.so
	$(CC) $(CFLAGS) -I$(INCLUDE) -I$(INCLUDE)/linux $< -Lbuild -lprices -Wl,-rpath,'$$ORIGIN' -o $@

build/libprices.so: src/Prices.java
	javac -d build/classes $^
	cezve build -cp build/classes --shared -o $@

clean:
	rm -rf build

.PHONY: run clean
