/** The kinds of timer service, each with the hooks that report its events. */
@NullMarked
package dev.timerlab.agent.service;

import org.jspecify.annotations.NullMarked;
