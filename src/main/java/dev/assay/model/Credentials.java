package dev.assay.model;

import java.util.Map;

/** What a request proves the person's right with. */
interface Credentials {
  /**
   * One of them.
   *
   * @param name says which, and may be shown
   * @param secret empty for a server that needs none
   */
  record Key(String name, String secret, Map<String, String> headers) {
    static final Key NONE = new Key("", "", Map.of());

    @Override
    public String toString() {
      return name;
    }
  }

  Key take() throws ModelException;

  /** Hears that a request failed, and returns the failure as the caller is to treat it. */
  ModelException failed(Key key, ModelException failure);

  default void worked(Key key) {}
}
