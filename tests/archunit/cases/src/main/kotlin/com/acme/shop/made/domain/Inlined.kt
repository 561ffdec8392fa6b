package com.acme.shop.made.domain

import com.acme.shop.made.support.timed
import java.time.DayOfWeek

class Inlined {
    fun total(prices: List<Int>) = timed { prices.sum() }

    fun rate(day: DayOfWeek) = when (day) {
        DayOfWeek.SUNDAY -> 2
        else -> 1
    }
}
