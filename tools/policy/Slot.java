package elekto.tools.policy;

/**
 * A column of something that yields rows, or a run of columns of which nothing is known but that
 * they are unmasked.
 *
 * @param name empty if the engine makes one up
 */
record Slot(String name, Mask mask, Kind kind) {
  enum Kind {
    COLUMN,
    /** A column that has to be named: * leaves it out. */
    UNLISTED,
    GAP
  }

  static final Slot GAP = new Slot("", Mask.NONE, Kind.GAP);

  static Slot of(String name, Mask mask) {
    return new Slot(name, mask, Kind.COLUMN);
  }

  boolean isMasked() {
    return !mask.isNone();
  }

  boolean isGap() {
    return kind == Kind.GAP;
  }

  Slot withMask(Mask newMask) {
    return new Slot(name, newMask, kind);
  }
}
