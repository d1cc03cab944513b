# A small web service on the loopback address. Needs cezve and JDK 25 on PATH; `scripts/demo web` sees to both.

PORT = 8080

run: build/counter
	build/counter $(PORT)

build/counter: src/Counter.java
	javac -d build/classes $^
	cezve build -cp build/classes --main Counter -o $@

clean:
	rm -rf build

.PHONY: run clean
