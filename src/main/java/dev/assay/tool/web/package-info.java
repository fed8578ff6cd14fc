/** The tools that read the web. */
@NullMarked
package dev.assay.tool.web;

import org.jspecify.annotations.NullMarked;
