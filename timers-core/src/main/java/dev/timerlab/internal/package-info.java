/** What the library's own packages, modules and agent share. It is no part of the API, and may change in any release. */
@NullMarked
package dev.timerlab.internal;

import org.jspecify.annotations.NullMarked;
