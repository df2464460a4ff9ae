import pytest

from tests.names.checking import findings, java, suggested

RULE = "misleading-name"
FIELDS = "private String hostName; private String proxyUser;"


@pytest.mark.parametrize(
    ("code", "name"),
    [
        ("function f(image) { const «width» = image.getHeight(); }", "height"),
        (java("int «minSize» = limits.getMaxSize();"), "maxSize"),
        (java("this.latitude = longitude;", "void setLatitude(double «longitude»)"), "latitude"),
        (java("List<User> «user» = store.load(); for (User each : user) send(each);"), "users"),
        (java("for (User «users» : store.load()) send(users.getName());"), "user"),
        ("function f() { const «user» = getUsers(); for (const one of user) send(one); }", "users"),
        (java("Map<String, User> «userList» = new HashMap<>();"), "userMap"),
        ("async function f() { const «order» = await OrderModel.find(); send(order); }", "orders"),
        ("function f() { const «intervalId» = setTimeout(go, 5); }", "timeoutId"),
        ("function f() { const «ageDiv» = page.querySelector('input[name=age]'); }", "ageInput"),
        (java("long «startSeconds» = System.currentTimeMillis();"), "startMillis"),
        (
            java("this.proxyUser = hostName;", "void setProxyUser(String «hostName»)", FIELDS),
            "proxyUser",
        ),
        (
            java(
                "this.proxy_user = host_name;",
                "void set_proxy_user(String «host_name»)",
                "private String host_name; private String proxy_user;",
            ),
            "proxy_user",
        ),
    ],
)
def test_reported(code, name):
    assert suggested(RULE, code) == [name]


@pytest.mark.parametrize(
    ("code", "claim"),
    [
        (java("int hasItems = cart.size();\nprint(hasItems + 1);"), "holds a number"),
        (
            "function f(url) {\n const giraffe = new XMLHttpRequest();\n"
            " giraffe.open('GET', url);\n giraffe.onload = done;\n giraffe.send();\n}",
            "does not seem to describe",
        ),
        (
            "async function f(id) {\n const getInvoice = await invoices.findOne({ id });\n"
            " return getInvoice.total;\n}",
            "named like a function",
        ),
        (
            "async function f() {\n const book = await Book.find();\n book.forEach(show);\n}",
            "holds several",
        ),
        (java("boolean userCount = users.isEmpty();\nprint(userCount);"), "holds a boolean"),
        (
            java("Scanner walrus = new Scanner(file);\nlog(walrus.next(), walrus.nextInt());"),
            "does not seem to describe",
        ),
        ("chart.size = function (_) {\n size = _;\n};", "marks a parameter as unused"),
    ],
)  # fmt: skip
def test_the_message_names_the_fault(code, claim):
    (found,) = findings(RULE, code)
    assert claim in found.message


def test_a_union_is_not_said_to_hold_its_first_member():
    code = "//ts\nexport function a(isReady: Array<string> | boolean) { return use(isReady); }"
    assert not any("collection" in found.message for found in findings(RULE, code))


def test_where_name_and_value_disagree_nothing_is_fixed():
    (found,) = findings(RULE, java("String isValid = form.getTitle();\nprint(isValid.trim());"))
    assert found.suggestions[0] == "title" and not found.may_fix


@pytest.mark.parametrize(
    "code",
    [
        java("boolean fullWidth = view.isStretched(); boolean showList = items.isEmpty();"),
        java("Customer buyer = store.findCustomer(id);\nbuyer.charge();\nbuyer.thank();"),
        java("print(users.findById(id));", "void show(UserStore users)"),
        java("String[] splitId = id.split(DOT); String[] nameAndValue = line.split(EQUALS);"),
        java("score = Math.max(0, score - lives);", "void hit(int lives)"),
        java("ExecutorService helpers = Executors.newFixedThreadPool(2);\nhelpers.submit(job);"),
        "function label(_) { return _('Save'); }",
        java("List<String> row = sheet.getRows(); print(row);"),
        "function rotate(image) { const width = image.getHeight(); }",
        "function f(image) { let width = image.getHeight(); width *= ratio; }",
        "function f(image) { const width = image.getHeight() * ratio; }",
        "function f(previous) { const start = previous.end; }",
        "function f(a, b) { const min = Math.max(a, b); }",
        java("long seconds = System.currentTimeMillis() / 1000;"),
        java("long seconds = TimeUnit.MILLISECONDS.toSeconds(elapsed);"),
        java("long millis = convertSeconds(elapsed);"),
        java("byte[] data = read(); Properties properties = load(); Status status = get();"),
        java("CompositeDisposable disposables = create(); TableInfo[] tablesInfo = load();"),
        "function f(topX) { const leftY = top(), rightY = leftY; }",
        "async function f(url) { const response = await request({ url }); }",
        java("long ninetySeconds = limit.toMillis(), last30Days = window.toMillis();"),
        java("long twelveHoursAfter = time.toMillis();"),
        "//ts\nasync function f() { const response = await this.request<Page>('GET'); }",
        "function square(width) { const height = width; draw(width, height); }",
        java("for (int y = point.x; y < size; y++) visit(y);"),
        java("int start = starts.get(0);"),
        java("short[] twoArrayShort = {6, 8}; byte[] oneByte = {0};"),
        java("Model[] model = new Model[1]; run(() -> model[0] = load()); show(model[0]);"),
        java("long mSecUptime = clock.uptimeMillis();"),
        "function f() { const days = __('days'); }",
        "//ts\nfunction f(rowList: {}[]) { send(rowList); }",
        java("Session cached = getSession(); cached.beginTransaction(); cached.close();"),
        "async function f(id) { const order = await Order.find(id); send(order); }",
        "function f() { const timeoutInterval = setInterval(go, 5); }",
        "function f() { const button = page.createElement('div'); }",
        "function f() { const ageDiv = page.querySelector('form .age'); }",
        java("User users[] = load(); Set<User> userList = load();"),
        java("for (User user : users) send(user);", "void run(User... users)"),
        java("String name = session.getName(); User user = session.getUser(); greet(user, name);"),
        "function f(tracker, job) { const endSpan = tracker.startSpan(); job.run(); endSpan(); }",
        java("boolean is32 = size < LIMIT; write(is32);"),
        java("var isDone = queue.drain(); if (isDone) stop();"),
        "function f(a, b) { const crossesYear = a.year !== b.year; return crossesYear ? a : b; }",
    ],
)
def test_silent(code):
    assert suggested(RULE, code) == []


@pytest.mark.parametrize(
    ("code", "names"),
    [
        (
            java(
                "String «user» = session.getName();\nUser «name» = session.getUser();\n"
                "log(user.trim(), name.getId());"
            ),
            ["name", "user"],
        ),
        (
            java("String «user» = session.getName();\nUser «name» = session.getUser();"),
            ["name", "user"],
        ),
        (
            java("String «city» = form.getStreet();\nString «street» = form.getCity();"),
            ["street", "city"],
        ),
        (
            "function f(post) { const «author» = post.getTitle(), «title» = post.getAuthor(); }",
            ["title", "author"],
        ),
    ],
)
def test_swapped_names_are_reported_with_each_other_and_not_fixed(code, names):
    assert suggested(RULE, code) == names
    for finding in findings(RULE, code):
        assert all(f"`{name}`" in finding.message for name in names)
        assert not finding.may_fix


def test_when_the_right_name_is_taken_the_code_is_in_doubt():
    code = "function f(image) { const «width» = image.getHeight(), height = image.getHeight(); }"
    assert suggested(RULE, code) == [None]


@pytest.mark.parametrize(
    "body",
    [
        'ResultSet rows = statement.executeQuery("select 1"); rows.next(); show(rows.getInt(1));',
        "Stream<Path> files = Files.walk(root).filter(Files::isRegularFile); files.forEach(show);",
        'PowerManager power = find(); power.newWakeLock(1, "sync").acquire();',
    ],
)
def test_a_name_may_say_what_its_type_is_about(body):
    assert not findings("misleading-name", java(body))
