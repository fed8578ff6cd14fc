package dev.assay.tool.web;

import java.math.BigInteger;
import java.net.InetAddress;
import java.util.Arrays;
import java.util.List;

/** Tells the public internet from everything else, by IANA's special-purpose address registries. */
final class Addresses {
  private static final List<Block> SPECIAL =
      blocks(
          "0.0.0.0/8 10.0.0.0/8 100.64.0.0/10 127.0.0.0/8 169.254.0.0/16 172.16.0.0/12 192.0.0.0/24"
              + " 192.0.2.0/24 192.88.99.0/24 192.168.0.0/16 198.18.0.0/15 198.51.100.0/24"
              + " 203.0.113.0/24 224.0.0.0/3 2001::/23 2001:db8::/32 2002::/16 3fff::/20"
              // Azure's host agent, which has a public address that only its own machines reach.
              + " 168.63.129.16/32");
  private static final Block GLOBAL_V6 = blocks("2000::/3").getFirst();
  private static final Block NAT64 = blocks("64:ff9b::/96").getFirst();

  private record Block(InetAddress start, int bits) {
    boolean holds(byte[] address) {
      byte[] first = start.getAddress();
      return address.length == first.length
          && new BigInteger(1, address).xor(new BigInteger(1, first)).bitLength()
              <= address.length * Byte.SIZE - bits;
    }
  }

  private Addresses() {}

  private static List<Block> blocks(String all) {
    return Arrays.stream(all.split(" ", -1))
        .map(block -> block.split("/", 2))
        .map(parts -> new Block(InetAddress.ofLiteral(parts[0]), Integer.parseInt(parts[1])))
        .toList();
  }

  static boolean isPublic(InetAddress address) {
    byte[] whole = address.getAddress();
    byte[] bytes = NAT64.holds(whole) ? Arrays.copyOfRange(whole, 12, 16) : whole;
    return (bytes.length == 4 || GLOBAL_V6.holds(bytes))
        && SPECIAL.stream().noneMatch(block -> block.holds(bytes));
  }
}
