@file:JvmName("Main")

import kotlinx.coroutines.*
import kotlinx.coroutines.channels.Channel
import kotlinx.coroutines.flow.*
import kotlinx.coroutines.sync.Mutex
import kotlinx.coroutines.sync.withLock

sealed interface Event {
    data class Reading(val sensor: String, val value: Double) : Event
    data object Done : Event
}

val primes = sequence {
    for (n in generateSequence(2) { it + 1 }) if ((2..<n).none { n % it == 0 }) yield(n)
}

fun main() = runBlocking {
    println(primes.take(10).toList())
    println((1..10_000).map { async(Dispatchers.Default) { delay(1); it.toLong() * it } }.awaitAll().sum())

    val events = Channel<Event>(4)
    launch(Dispatchers.IO) {
        repeat(100) { events.send(Event.Reading("s${it % 3}", it / 4.0)) }
        events.send(Event.Done)
    }
    val readings = events.receiveAsFlow().takeWhile { it != Event.Done }.filterIsInstance<Event.Reading>().toList()
    println(readings.groupBy { it.sensor }.mapValues { (_, all) -> all.maxBy { it.value } })

    var count = 0
    val mutex = Mutex()
    coroutineScope { repeat(100) { launch(Dispatchers.Default) { repeat(100) { mutex.withLock { count++ } } } } }
    println(count)
    println(withTimeoutOrNull(50) { try { awaitCancellation() } finally { println("cancelled") } })
    println(runCatching { coroutineScope { launch { error("child failed") }; delay(10_000) } })
    println(flowOf(1, 2, 3).zip(flowOf("a", "b", "c")) { n, s -> s.repeat(n) }.flowOn(Dispatchers.Default).toList())
}
