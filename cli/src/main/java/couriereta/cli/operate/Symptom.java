package couriereta.cli.operate;

/** What one of the doctor's checks found. One that is not well says how to mend it, or why it was not checked. */
record Symptom(Status status, String text) {
    enum Status {
        WELL("ok"),
        WRONG("WRONG"),
        UNCHECKED("not checked");

        final String title;

        Status(String title) {
            this.title = title;
        }
    }

    static Symptom well(String text) {
        return new Symptom(Status.WELL, text);
    }

    static Symptom wrong(String text) {
        return new Symptom(Status.WRONG, text);
    }

    static Symptom unchecked(String text) {
        return new Symptom(Status.UNCHECKED, text);
    }
}
