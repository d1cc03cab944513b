package java.lang;

final class Thread$FieldHolder_Life {
    long stackSize;
    volatile int threadStatus;
}
