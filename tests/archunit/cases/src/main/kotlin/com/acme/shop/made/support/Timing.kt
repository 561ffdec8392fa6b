package com.acme.shop.made.support

import com.acme.shop.made.infrastructure.Wire

inline fun <T> timed(work: () -> T): T {
    val start = System.nanoTime()
    return work().also { println(System.nanoTime() - start + Wire().length()) }
}
