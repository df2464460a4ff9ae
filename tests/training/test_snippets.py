import pytest

from naturalize.languages import parse
from naturalize.training.snippets import is_manual, snippets

README = """\
```js
const { Pool } = require('pg')
import fs from "fs";
```

1. Then query:

   ```JavaScript title="query.js"
   const pool = new Pool()
   ...
   pool.end()
   ```

```vue
<script>mount()</script>
```

```sh
echo $(date)
```

```
unlabelled(text)
```
"""


def found(path, text):
    return [(extension, code.decode()) for extension, code in snippets(path, text.encode())]


@pytest.mark.parametrize("saved", [README, "\ufeff" + README.replace("\n", "\r\n")])
def test_a_fenced_example_gets_the_earlier_imports_that_it_uses(saved):
    code = "const { Pool } = require('pg')\nconst pool = new Pool()\n\npool.end()\n"
    assert found("README.md", saved) == [("js", code)]


def test_a_call_that_starts_like_an_import_is_not_lent_to_later_examples():
    first, second = "var db = require('db').open({\n  port: 1\n});\n", "db.end();\n"
    assert found("a.md", f"```js\n{first}```\n```js\n{second}```") == [
        ("js", first),
        ("js", second),
    ]


@pytest.mark.parametrize("glob", ['"src/**/x"', "'src/**'", "`${root}/**.js`"])
def test_a_glob_starts_no_doc_comment(glob):
    assert found("a.js", f"find({glob});\n/** @example open(); */") == [("js", "open(); \n")]


def test_an_example_tag_ends_at_the_next_tag():
    source = """
    /**
     * Opens a page(s).
     * @example <caption>The usual (simple) way</caption>
     * const page = open();
     * page.close();
     * @example
     * open().reload();
     * @returns a page (new)
     */
    /** @example
     * ```
     * launch();
     * ```
     */"""
    codes = ["const page = open();\npage.close();\n", "open().reload();\n", "launch();\n"]
    assert found("page.ts", source) == [("ts", code) for code in codes]


@pytest.mark.parametrize(
    "block",
    [
        "{@code\n * List<Clip> clips = ...;\n * clips.clear();\n * }",
        "\n * List&lt;Clip&gt; clips = ...;\n * <b>clips</b>.clear();\n * ",
    ],
)
def test_javadoc_statements_become_a_method_with_the_files_imports(block):
    source = (
        "package media;\nimport java.util.List;\n"
        f"/** <pre>{block}</pre> or <pre>rule := (a | b)</pre> */\nclass Clip {{}}"
    )
    assert found("Clip.java", source) == [
        (
            "java",
            "package media;\nimport java.util.List;\nclass Example {\n"
            "void example() throws Exception {\nList<Clip> clips = elided;\nclips.clear();\n}\n}\n",
        )
    ]


@pytest.mark.parametrize(
    ("code", "classes"),
    [
        ("import a.Door;\nnew Door().shut();", ["Example"]),
        ("@Override\npublic void run() { door.shut(); }", ["Example"]),
        ("public class Porter { void run() { ... } }", ["Porter"]),
    ],
)
def test_fenced_java_is_wrapped_only_as_far_as_it_needs(code, classes):
    ((_, wrapped),) = found("docs/doors.md", f"```java\n{code}\n```")
    assert not parse(wrapped.encode(), "java").errors
    assert [part.split()[0] for part in wrapped.split("class ")[1:]] == classes


def test_only_a_changelog_is_no_manual():
    assert all(map(is_manual, ["docs/exchanges.md", "docs/useHistory.md", "docs/history-api.md"]))
    logs = ["CHANGELOG_OLD.md", "History.md", "docs/ReleaseNotes.md", "breaking-changes-v2.md"]
    assert not any(map(is_manual, logs))
