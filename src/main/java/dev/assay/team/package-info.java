/**
 * What runs many sessions at once: subagents, the swarm, parallel tasks with their merge queue, and
 * replays.
 */
@NullMarked
package dev.assay.team;

import org.jspecify.annotations.NullMarked;
