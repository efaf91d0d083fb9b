/**
 * One HTTP exchange: sockets, proxies, TLS, HTTP/1 and HTTP/2, and the limits that stop a hostile
 * server. It sends the headers it is given, and knows nothing of Hurl, cookies or redirects.
 */
@NullMarked
package dev.proef.runner.http;

import org.jspecify.annotations.NullMarked;
