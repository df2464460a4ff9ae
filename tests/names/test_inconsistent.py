import pytest

from tests.names.checking import java, profile, suggested

RULE = "inconsistent-name"
CAMEL = "let baseUrl, pageSize, retryCount, userAgent, lastError;"
SNAKE = "let base_url, page_size, retry_count, user_agent, last_error;"
JAVA_CAMEL = "int pageSize, retryCount, lastCode, maxDepth;"


def handlers(name, count):
    return "".join(f"void step{n}(Request {name}) {{\n check({name});\n}}\n" for n in range(count))


@pytest.mark.parametrize(
    ("code", "name"),
    [
        (f"function f() {{ {CAMEL} const «docker_host» = read(); }}", "dockerHost"),
        (f"function f() {{ {CAMEL} const «_docker_host» = read(); }}", "_dockerHost"),
        (f"function f() {{ {SNAKE} const «dockerHost» = read(); }}", "docker_host"),
        (java(f"{JAVA_CAMEL} String «Address» = read();"), "address"),
        (java(f"{JAVA_CAMEL} int «batterylevel» = device.getBatteryLevel();"), "batteryLevel"),
        ("function f(baseUrl, «docker_host») {}", "dockerHost"),
        (java("\ncheck(req);", "void run(Request «req»)", handlers("request", 5)), "request"),
    ],
)
def test_reported(code, name):
    assert suggested(RULE, code) == [name]


@pytest.mark.parametrize(
    "code",
    [
        "function f() { const docker_host = read(); }",
        f"function f() {{ {CAMEL} {SNAKE} }}",
        f"function f(body) {{ {CAMEL} const client_id = body.client_id; }}",
        f"function f({{ client_id }}) {{ {CAMEL} const grant_type = 1; send({{ grant_type }}); }}",
        f"function f(opt_name, opt_size) {{ {CAMEL} let x_0, userName_old; }}",
        f"function f() {{ {CAMEL} const Widget = load(), MAX_SIZE = 3; }}",
        f"function f() {{ {CAMEL} let docker_host, dockerHost; }}",
        f"function f() {{ {CAMEL} const upload_url = root + config.get('upload_url'); }}",
        f"function f() {{ {CAMEL} let aB, cD, eF, gH, road_class, road_name, road_id; }}",
        "function f(base_url, dockerHost) { let page_size; }",
        java(f"{JAVA_CAMEL} Frameset frameset = getFrameSet();"),
        java(JAVA_CAMEL, members="private String access_token;"),
        java("\ncheck(request);", "void run(Request request)", handlers("req", 5)),
        java("\ncheck(req);", "void run(Request req)", handlers("request", 2)),
    ],
)
def test_silent(code):
    assert suggested(RULE, code) == []


def test_the_project_speaks_where_the_file_says_too_little():
    camel = profile(*[f"function f() {{ {CAMEL} }}"] * 6)
    assert suggested(RULE, "function f(«docker_host») {}", camel) == ["dockerHost"]
    assert suggested(RULE, f"function f() {{ {SNAKE} }}", camel) == []
    wording = profile(*[java("", members=handlers("request", 1))] * 6)
    assert suggested(RULE, java("\ncheck(req);", "void run(Request «req»)"), wording) == ["request"]
