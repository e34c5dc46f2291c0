package couriereta.infra;

import static java.util.Objects.requireNonNull;

import couriereta.lambda.BoardHandler;
import couriereta.lambda.board.BoardApi;
import couriereta.lambda.board.PagePolicy;
import couriereta.lambda.board.PageSignIn;
import couriereta.lambda.dynamo.Table;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import software.amazon.awscdk.aws_apigatewayv2_authorizers.HttpJwtAuthorizer;
import software.amazon.awscdk.aws_apigatewayv2_integrations.HttpLambdaIntegration;
import software.amazon.awscdk.services.apigatewayv2.AddRoutesOptions;
import software.amazon.awscdk.services.apigatewayv2.CfnStage;
import software.amazon.awscdk.services.apigatewayv2.HttpApi;
import software.amazon.awscdk.services.apigatewayv2.HttpMethod;
import software.amazon.awscdk.services.lambda.CfnFunction;
import software.constructs.Construct;

/** The dispatch board for a whole room: its API behind sign-in, and its page. */
final class HostedBoard extends Construct {
    /** Each instance reads the tables for itself, so this caps the bill. The page asks again if both are busy. */
    private static final int INSTANCES = 2;

    private static final int REQUESTS_PER_SECOND = 50;

    final String address;
    final PipelineFunction function;
    final Optional<Dispatchers> dispatchers;

    HostedBoard(Construct scope, Deployment deployment, BoardChoice choice, Program program, Tables tables) {
        super(scope, "Board");
        dispatchers = choice.issuer().isPresent() ? Optional.empty() : Optional.of(new Dispatchers(this, deployment));
        List<String> origins = dispatchers.map(Dispatchers::origins).orElse(List.of(PagePolicy.ANY_HTTPS_ORIGIN));
        HttpApi api = loggedApi(deployment);
        BoardSite site = new BoardSite(
                this, deployment, api, PagePolicy.of(choice.tiles().orElse(null), origins));
        address = site.address;
        PageSignIn signIn = choice.issuer()
                .map(own -> PageSignIn.ofCompany(own.url(), own.clientId(), null))
                .orElseGet(() -> dispatchers.orElseThrow().admit(address));
        site.publish(signIn);

        function = createFunction(deployment, choice, program, tables);
        function.function
                .addEnvironment(BoardHandler.PAGE_CLIENT, signIn.clientId())
                .addEnvironment(BoardHandler.PROGRAM_SCOPE, choice.programs().scope());
        api.addRoutes(reading(signIn, choice.programs())
                .path("/api/{name}")
                .methods(List.of(HttpMethod.GET))
                .integration(new HttpLambdaIntegration("Function", function.alias))
                .build());
        // Only the page's client may act. It sends the ID token, which has the dispatcher's name and no scopes.
        api.addRoutes(AddRoutesOptions.builder()
                .path(BoardApi.ACTIONS)
                .methods(List.of(HttpMethod.POST))
                .integration(new HttpLambdaIntegration("Actions", function.alias))
                .authorizer(HttpJwtAuthorizer.Builder.create("Dispatcher", signIn.issuer())
                        .jwtAudience(List.of(signIn.clientId()))
                        .build())
                .build());
    }

    /** A company's dispatchers send ID tokens, which have no scope. So there, only the function asks for the programs' scope. */
    private AddRoutesOptions.Builder reading(PageSignIn signIn, ApiPrograms programs) {
        List<String> others =
                dispatchers.map(pool -> pool.admitPrograms(programs.clients())).orElse(programs.audiences());
        List<String> scopes = others.isEmpty() ? List.of(signIn.scope()) : List.of(signIn.scope(), programs.scope());
        return AddRoutesOptions.builder()
                .authorizer(HttpJwtAuthorizer.Builder.create("SignIn", signIn.issuer())
                        .jwtAudience(Stream.concat(Stream.of(signIn.clientId()), others.stream())
                                .toList())
                        .build())
                .authorizationScopes(dispatchers.isPresent() ? scopes : null);
    }

    private PipelineFunction createFunction(Deployment deployment, BoardChoice choice, Program program, Tables tables) {
        PipelineFunction board = new PipelineFunction(
                this, deployment, "board", BoardHandler.class, PipelineFunction.COMPUTING_MB, program);
        Stream.of(Table.ETAS, Table.TRACKS, Table.DESTINATIONS)
                .forEach(table -> board.grant(tables.allow(table, "Scan", "BatchGetItem")));

        board.grant(tables.allow(Table.INCIDENTS, "Scan"));
        board.grant(tables.allow(Table.LOOKUP, "Query"));
        board.grant(tables.allow(Table.MODELS, "BatchGetItem"));
        board.grant(tables.allow(Table.ACTIONS, "BatchGetItem", "PutItem"));
        choice.tiles()
                .ifPresent(tiles -> board.function
                        .addEnvironment(BoardHandler.TILES_URL, tiles.url())
                        .addEnvironment(BoardHandler.TILES_ATTRIBUTION, tiles.attribution()));
        ((CfnFunction) requireNonNull(board.function.getNode().getDefaultChild()))
                .setReservedConcurrentExecutions(INSTANCES);
        return board;
    }

    /** The log says who looked, and leaves out the query, which holds ids. */
    private HttpApi loggedApi(Deployment deployment) {
        HttpApi api = HttpApi.Builder.create(this, "Api")
                .apiName(deployment.name("board"))
                .build();
        CfnStage stage = (CfnStage)
                requireNonNull(requireNonNull(api.getDefaultStage()).getNode().getDefaultChild());
        stage.setDefaultRouteSettings(CfnStage.RouteSettingsProperty.builder()
                .throttlingRateLimit(REQUESTS_PER_SECOND)
                .throttlingBurstLimit(2 * REQUESTS_PER_SECOND)
                .build());
        stage.setAccessLogSettings(CfnStage.AccessLogSettingsProperty.builder()
                .destinationArn(Shorthand.logGroup(this, "AccessLog").getLogGroupArn())
                .format(
                        "$context.requestTime $context.requestId $context.authorizer.claims.sub $context.path $context.status")
                .build());
        return api;
    }
}
