/** Programs that put real libraries under a synthetic load, on the loopback interface. They do not use TimerLab. */
@NullMarked
package com.example.services;

import org.jspecify.annotations.NullMarked;
