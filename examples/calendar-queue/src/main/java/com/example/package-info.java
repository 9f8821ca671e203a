/** A TimerLab plugin with three queues from the literature. */
@NullMarked
package com.example;

import org.jspecify.annotations.NullMarked;
