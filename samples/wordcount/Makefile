# A command-line tool, from a jar. Needs cezve and JDK 25 on PATH; `scripts/demo` sees to both.

run: build/wordcount
	build/wordcount src/WordCount.java

build/wordcount: build/wordcount.jar
	cezve build $< -o $@ --depfile $@.d

build/wordcount.jar: src/WordCount.java
	javac -d build/classes $^
	jar --create --file $@ --main-class WordCount -C build/classes .

clean:
	rm -rf build

-include build/wordcount.d
.PHONY: run clean
