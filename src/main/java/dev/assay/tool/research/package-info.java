/** Looks up papers, repositories, models and data sets, for the model and for the person. */
@NullMarked
package dev.assay.tool.research;

import org.jspecify.annotations.NullMarked;
