package couriereta.cli.operate;

/** What one of the doctor's checks found. One that is not well says how to mend it, or why it was not checked. */
record CheckResult(Status status, String text) {
    enum Status {
        WELL("ok"),
        WRONG("WRONG"),
        UNCHECKED("not checked");

        final String title;

        Status(String title) {
            this.title = title;
        }
    }

    static CheckResult well(String text) {
        return new CheckResult(Status.WELL, text);
    }

    static CheckResult wrong(String text) {
        return new CheckResult(Status.WRONG, text);
    }

    static CheckResult unchecked(String text) {
        return new CheckResult(Status.UNCHECKED, text);
    }
}
