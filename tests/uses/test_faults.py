"""Each fault is a file, the other files of its project, and a piece of the repaired file."""

import pytest

from tests.uses.checking import findings, proposed, repaired

VAULT = "export async function isSealed(vaultId) { const v = await get(vaultId); return v.sealed; }"
SHELF = """class Shelf {
    void stock(String aisle, String barcode) { rows.put(aisle, barcode); }
}"""

FAULTS = {
    "a word that changes with the axis": (
        "wrong-reference",
        """export function corner(tile) {
            const endX = tile.x + tile.width;
            const endY = tile.y + tile.«width»;
            return [endX, endY];
        }""",
        [],
        "tile.y + tile.height",
    ),
    "a builder's step takes its neighbour's variable": (
        "wrong-reference",
        """class Pools { Pool of(int minSize, int maxSize) {
            return Pool.builder().minSize(minSize).maxSize(«minSize»).build();
        } }""",
        [],
        "maxSize(maxSize)",
    ),
    "a library's method that is computed with": (
        "unusual-use",
        "export const roll = (sides) => Math.floor(Math.«random» * sides);",
        [],
        "Math.random() * sides",
    ),
    "members of one name go by their owners": (
        "swapped-arguments",
        """function lend(bookId, readerId) { loans.set(bookId, readerId); }
        export function borrow(reader, book) { «lend»(reader.id, book.id); }""",
        [],
        "lend(book.id, reader.id)",
    ),
    "a promise in a text": (
        "missing-await",
        """async function nextNumber() { return await counter.step(); }
        export async function label() { return `No. ${«nextNumber»()}`; }""",
        [],
        "${await nextNumber()}",
    ),
    "a promise that starts a line without a semicolon": (
        "missing-await",
        """async function load(id) { return await db.get(id) }
        export async function rename(id, given) {
            const name = given
            «load»(id).name = name
        }""",
        [],
        ";(await load(id)).name",
    ),
    "a method of a class with a mark in its name": (
        "unusual-use",
        """export class Job_Queue {
            isDrained() { return this.jobs.length === 0; }
            next() { if (this.«isDrained») { return null; } return this.jobs.shift(); }
        }""",
        [],
        "if (this.isDrained())",
    ),
    "a builder's step takes its neighbour's getter": (
        "wrong-reference",
        """class Cards { Card of(Pet pet) {
            return Card.builder().name(pet.getName()).birthDate(pet.getBirthDate())
                .visitDate(pet.«getBirthDate»()).breed(pet.getBreed()).build();
        } }""",
        [],
        "visitDate(pet.getVisitDate())",
    ),
    "a row of lines reads one column twice": (
        "wrong-reference",
        """class Rows { void read(Pet pet, ResultSet row) {
            pet.setName(row.getString("name"));
            pet.setBreed(row.getString("breed"));
            pet.setColour(row.getString("«breed»"));
        } }""",
        [],
        'setColour(row.getString("colour"))',
    ),
    "a guard of another type is copied": (
        "wrong-reference",
        """class Chain { Alarm alarm; Motion motion; void fill(Line line) {
            if (alarm != null) { line.add(alarm); }
            if («alarm» != null) { line.add(motion); }
        } }""",
        [],
        "if (motion != null)",
    ),
    "a method that is only named": (
        "unusual-use",
        "export function send(event) { event.«preventDefault»; post(event.target); }",
        [],
        "event.preventDefault();",
    ),
    "arguments with shortened names": (
        "swapped-arguments",
        """function crop(minimum, maximum) { return cut(minimum, maximum); }
        export function fit(limits) { const { min, max } = limits; return «crop»(max, min); }""",
        [],
        "crop(min, max)",
    ),
    "a setter takes its neighbour's getter": (
        "wrong-reference",
        """class Trips { void copy(Trip from, Trip to) {
            to.setDriver(from.getDriver());
            to.setOrigin(from.getOrigin());
            to.setDestination(from.«getOrigin»());
            to.setFare(from.getFare());
        } }""",
        ["class Trip { String getDestination() { return destination; } }"],
        "setDestination(from.getDestination())",
    ),
    "a member takes its neighbour's, from an object of no known type": (
        "wrong-reference",
        """export function plan(query, trip) {
            trip.city = query.city;
            trip.startDate = query.startDate;
            trip.endDate = query.«startDate»;
        }""",
        [],
        "trip.endDate = query.endDate",
    ),
    "a field takes the parameter before": (
        "wrong-reference",
        """export class Tank { constructor(capacity, level) {
            this.capacity = capacity;
            this.level = «capacity»;
        } }""",
        [],
        "this.level = level",
    ),
    "a key takes the key before": (
        "wrong-reference",
        """export function envelope(sender, receiver, text) {
            return { sender: sender, receiver: «sender», text: text };
        }""",
        [],
        "receiver: receiver",
    ),
    "a getter gives another field": (
        "wrong-reference",
        """class Loan { private int rate; private int term;
            int getRate() { return rate; }
            int getTerm() { return «rate»; }
        }""",
        [],
        "getTerm() { return term; }",
    ),
    "a guard is copied with its variable": (
        "wrong-reference",
        """class Row { void fill(Parser parser, Book book) {
            String isbn = parser.next();
            if (isbn != null) {
                book.setIsbn(isbn.trim());
            }
            String edition = parser.next();
            if («isbn» != null) {
                book.setEdition(Integer.parseInt(edition));
            }
        } }""",
        [],
        "if (edition != null)",
    ),
    "a parameter hides the field": (
        "wrong-reference",
        "class Lamp { int watts; Lamp(int watts) { «watts» = watts; } }",
        [],
        "this.watts = watts",
    ),
    "a parameter hides a static field": (
        "wrong-reference",
        "class Net { static int timeout; static void set(int timeout) { «timeout» = timeout; } }",
        [],
        "Net.timeout = timeout",
    ),
    "a parameter hides a static field of an outer class": (
        "wrong-reference",
        "class Net { static int port; class Setup { void use(int port) { «port» = port; } } }",
        [],
        "Net.port = port",
    ),
    "an inner loop steps the outer counter": (
        "wrong-reference",
        """class Grid { int sum(int[][] cells) { int total = 0;
            for (int row = 0; row < cells.length; row++) {
                for (int column = 0; column < 3; «row»++) { total += cells[row][column]; }
            }
            return total;
        } }""",
        [],
        "column < 3; column++",
    ),
    "a list stands for its element": (
        "wrong-reference",
        "export const labels = (users) => users.map((user) => user.id + «users».name);",
        [],
        "user.id + user.name",
    ),
    "a list stands for the element that follows a total": (
        "wrong-reference",
        "export const total = (orders) => orders.reduce((sum, order) => sum + «orders».price, 0);",
        [],
        "sum + order.price",
    ),
    "a copy takes another property": (
        "wrong-reference",
        """class Boats { void copy(Boat from, Boat to) {
            to.setName(from.getName());
            to.setFlag(from.getFlag());
            to.setDraft(from.«getBeam»());
        } }""",
        ["class Boat { int draft; void setDraft(int draft) { this.draft = draft; } }"],
        "setDraft(from.getDraft())",
    ),
    "a result after its error": (
        "missing-return",
        """export function list(folder) {
            readdir(folder, (err, files) => {
                if (err) { console.«error»(err); }
                files.forEach(show);
            });
        }""",
        [],
        "return console.error(err)",
    ),
    "a common member": (
        "misspelled-member",
        "export const show = (panel) => panel.classList.«remvoe»('hidden');",
        [],
        ".remove(",
    ),
    "a method of the project": (
        "misspelled-member",
        "import { Oven } from './oven';\nconst oven = new Oven();\noven.«preheatChamer»(180);",
        ["export class Oven { preheatChamber(degrees) { this.target = degrees; } }"],
        "preheatChamber(180)",
    ),
    "arguments of a method in another file": (
        "swapped-arguments",
        """class Clerk { void put(Shelf shelf, String aisle, String barcode) {
            shelf.«stock»(barcode, aisle);
        } }""",
        [SHELF],
        "stock(aisle, barcode)",
    ),
    "members as arguments": (
        "swapped-arguments",
        """function locate(latitude, longitude) { return grid[latitude][longitude]; }
        export const cell = (place) => «locate»(place.longitude, place.latitude);""",
        [],
        "locate(place.latitude, place.longitude)",
    ),
    "a promise tested through a variable": (
        "missing-await",
        """import { isSealed } from './vault';
        export async function open(id) {
            const sealed = «isSealed»(id);
            if (sealed) { throw new Error('sealed'); }
        }""",
        [VAULT],
        "sealed = await isSealed(id)",
    ),
    "a promise looked into": (
        "missing-await",
        """export class Api { async quota() { return fetchQuota(); }
            async left() { return this.«quota»().remaining; } }""",
        [],
        "(await this.quota()).remaining",
    ),
    "a second answer": (
        "missing-return",
        """export async function show(req, res) {
            const recipe = await Recipe.findById(req.params.id);
            if (!recipe) {
                res.status(404).«json»({ message: 'No such recipe' });
            }
            res.status(200).json({ title: recipe.title });
        }""",
        [],
        "return res.status(404)",
    ),
    "a callback called twice": (
        "missing-return",
        """export function size(path, callback) {
            stat(path, (err, stats) => {
                if (err) «callback»(err);
                callback(null, stats.size);
            });
        }""",
        [],
        "if (err) return callback(err)",
    ),
    "a string changed in place": (
        "ignored-result",
        """class Plate { String tidy(String plate) {
            plate.«toUpperCase»();
            return plate;
        } }""",
        [],
        "plate = plate.toUpperCase()",
    ),
    "an error that is not thrown": (
        "ignored-result",
        """export function withdraw(amount) {
            if (amount < 0) { new «RangeError»('negative'); }
            return amount;
        }""",
        [],
        "throw new RangeError",
    ),
    "a method tested without a call": (
        "unusual-use",
        """export class Queue {
            isDrained() { return this.jobs.length === 0; }
            next() { if (this.«isDrained») { return null; } return this.jobs.shift(); }
        }""",
        [],
        "if (this.isDrained())",
    ),
    "an awaited array in parentheses": (
        "unusual-use",
        "async function f(db, test) { if ((await db.«filter»(test)) > 0) { go(); } }",
        [],
        "if ((await db.filter(test)).length > 0)",
    ),
    "an awaited array that only starts with a parenthesis": (
        "unusual-use",
        "async function f(db, test) { if ((await db.«filter»(test)) as any > 0) { go(); } }",
        [],
        "if (((await db.filter(test)) as any).length > 0)",
    ),
    "an awaited array": (
        "unusual-use",
        "async function f(db, test) { if (await db.«filter»(test) > 0) { go(); } }",
        [],
        "if ((await db.filter(test)).length > 0)",
    ),
    "a promise that is raised to a power": (
        "missing-await",
        "async function size() { return 1; } async function f() { return «size»() ** 2; }",
        [],
        "(await size()) ** 2",
    ),
    "an error in parentheses": (
        "ignored-result",
        "function f(a) { if (a) (new «Error»('y')); use(a); }",
        [],
        "if (a) throw (new Error('y'));",
    ),
    "a loop up to an array": (
        "unusual-use",
        """export function weigh(crates) {
            let total = 0;
            for (let i = 0; i < «crates»; i++) { total += crates[i].weight; }
            return total;
        }""",
        [],
        "i < crates.length",
    ),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_fault_is_found_and_its_repair_is_silent(fault):
    rule, code, others, expected = FAULTS[fault]
    mended = repaired(rule, code, *others)
    assert expected in mended
    assert not findings(mended, *others)


@pytest.mark.parametrize(("call", "expected"), [("done()", ["done"]), ("done?.()", [])])
def test_a_missing_callback_cannot_be_called(call, expected):
    assert (
        proposed("wrong-reference", f"function f(done) {{ if (!done) {{ {call}; }} }}") == expected
    )


def test_an_accessor_is_named_for_a_field_with_a_prefix():
    getters = "int getWidth() { return mHeight; } int getHeight() { return mHeight; }"
    assert proposed("wrong-reference", f"class A {{ int mWidth, mHeight; {getters} }}") == [
        "mHeight"
    ]


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("class A { String f(Boolean on) { if (!on) { return on.toString(); } } }", []),
        ("class A { String f(Boolean on) { if (on == null) { return on.toString(); } } }", ["on"]),
        ("function f(n: number) { if (n) { return 'many'; } else { return n.toString(); } }", []),
        ("function f(n: number | string) { if (!n) { return n.toString(); } }", []),
        ("function f(n: number | null) { if (!n) { return n.toString(); } }", ["n"]),
        ("function f(n: Node) { if (!n) { return n.toString(); } }", ["n"]),
        ("function f(n) { if (!n) { return n.toFixed(2); } }", []),
        ("function f(n) { if (n == null) { return n.toFixed(2); } }", ["n"]),
    ],
)
def test_a_value_that_is_false_is_not_missing(code, expected):
    assert proposed("wrong-reference", code) == expected


@pytest.mark.parametrize(("written", "is_missing"), [(": string", False), ("", True)])
def test_a_text_that_is_empty_is_not_missing_after_its_branch(written, is_missing):
    code = f"""function greet(name{written}, res) {{
        if (!name) {{ res.status(400).send('no name'); }}
        res.send(name.trim());
    }}"""
    (finding,) = findings(code)
    assert any("though it is missing" in line for line in finding.evidence) == is_missing
