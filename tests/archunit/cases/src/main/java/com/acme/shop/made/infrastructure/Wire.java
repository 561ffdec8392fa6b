package com.acme.shop.made.infrastructure;

public class Wire {
    public enum Mode { FAST, SAFE }

    public static class Broken extends RuntimeException {}

    public int length() { return 1; }
}
