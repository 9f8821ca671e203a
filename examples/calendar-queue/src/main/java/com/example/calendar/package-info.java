/** An example plugin. */
@NullMarked
package com.example.calendar;

import org.jspecify.annotations.NullMarked;
