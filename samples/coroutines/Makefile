# A web server whose C scheduler runs Java on a stack for each connection, all on one thread.
# Needs cezve and JDK 25 on PATH; `scripts/demo coroutines` sees to both.

PORT = 8080

run: build/server
	build/server $(PORT)

build/server: src/Server.java native/scheduler.c
	javac -d build/classes $<
	cezve build --enable-native-access=ALL-UNNAMED -cp build/classes --main Server --natives native -o $@

clean:
	rm -rf build

.PHONY: run clean
