/**
 * The kinds of timer service, each with its hooks. Advice is copied into the service's own classes, so it may call only
 * the JDK and the bridge.
 */
@NullMarked
package dev.timerlab.agent.service;

import org.jspecify.annotations.NullMarked;
