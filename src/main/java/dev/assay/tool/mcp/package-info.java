/** The client of Model Context Protocol servers. The SDK is loaded only once a server is named. */
@NullMarked
package dev.assay.tool.mcp;

import org.jspecify.annotations.NullMarked;
