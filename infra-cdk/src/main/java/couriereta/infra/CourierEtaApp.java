package couriereta.infra;

import io.github.cdklabs.cdknag.AwsSolutionsChecks;
import java.util.Map;
import software.amazon.awscdk.App;
import software.amazon.awscdk.Aspects;
import software.amazon.awscdk.Stack;

/** What {@code cdk} runs, from the repository's root. */
public final class CourierEtaApp {

    private CourierEtaApp() {}

    public static void main(String[] args) {
        App app = new App();
        try {
            addStack(app);
        } catch (InvalidContextException e) {
            System.err.println(e.getMessage() + "\nSee docs/reference/context.md.");
            System.exit(2);
        }
        app.synth();
    }

    /** Adds the stack that the app's context describes. A cdk-nag finding stops its deployment. */
    static Stack addStack(App app) {
        @SuppressWarnings("unchecked") // jsii hands over a JSON object as a map.
        Map<String, Object> context = (Map<String, Object>) app.getNode().getAllContext();
        Stack stack = new CourierEtaStack(app, Deployment.read(context));
        Aspects.of(stack).add(new AwsSolutionsChecks());
        return stack;
    }
}
