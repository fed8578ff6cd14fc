package dev.assay.verify;

import java.util.function.Function;

/** The version of one kind of stored data that this program reads and writes. */
public record Format(int number) {
  /**
   * Refuses what is in any other format, so that it is never misread or written over.
   *
   * @param holder what the data is called, such as its file
   * @param refusal makes the exception from its message
   */
  public <E extends Exception> void require(int found, Object holder, Function<String, E> refusal)
      throws E {
    if (found != number) {
      throw refusal.apply(objection(found, holder));
    }
  }

  String objection(int found, Object holder) {
    return holder
        + " is in format "
        + found
        + ", and this Assay reads format "
        + number
        + (found > number ? "; use a newer Assay" : "");
  }
}
