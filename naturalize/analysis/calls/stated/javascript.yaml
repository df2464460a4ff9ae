# What widely used libraries ask of their callers, by their own documentation and declarations.
# The format is that of `protocols` and `managed` in .naturalize.yaml: see docs/calls.md.
# After a change, run `python -m naturalize.training.calls.stated` and `make docs`.

protocols:
  - library: Node.js
    result-of: fs.openSync
    release: [fs.closeSync, fs.close]
  - library: Node.js
    result-of: await fs.open
    release: fs.close
  - library: Node.js
    result-of: [await fs/promises.open, await fs-extra.promises.open]
    release: await close
    unless: [createReadStream, createWriteStream, readLines, readableWebStream]
  - library: Node.js
    result-of: [await fs/promises.opendir, fs.opendirSync]
    release: [close, closeSync]
    with: [read, readSync]
  - library: Node.js
    after: [fs/promises.open().close, fs.closeSync]
    never: [read, write, readFile, writeFile, appendFile, stat, sync, readSync, writeSync, fstatSync]
  - library: Node.js
    result-of: [fs.createWriteStream, fs-extra.createWriteStream, "zlib.create*", new PassThrough,
                "new *Decoder", "new *Parser"]
    then: [end, close, destroy]
    with: write
  - library: Node.js
    result-of: [crypto.createCipheriv, crypto.createDecipheriv]
    then: [final, end]
    with: update
  - library: Node.js
    result-of: crypto.createCipheriv
    call: getAuthTag
    needs: [final, end]
    with: final
  - library: Node.js
    after: [crypto.createCipheriv().final, crypto.createDecipheriv().final]
    never: [update, setAuthTag]
  - library: Node.js
    result-of: [http.createServer, https.createServer, net.createServer]
    then: listen
    with: ["on", once]
    unless: emit
  - library: Node.js and DOM
    after: Worker.terminate
    never: postMessage
  - library: Node.js
    result-of: [http.request, https.request]
    then: [end, abort, destroy]
    unless: then
  - library: Node.js
    after: ["*createWriteStream().end", "http.request().end", "https.request().end"]
    never: [write, setHeader]
  - library: Node.js
    after: ["crypto.createHash().digest", "crypto.createHmac().digest"]
    never: [update, digest]
  - library: Node.js
    result-of: [readline.createInterface, readline/promises.createInterface]
    then: close
    with: question
    unless: ["on", once, prompt]
  - library: archiver
    result-of: archiver
    then: [finalize, abort]
    views: [append, file, directory, glob]
  - library: PDFKit
    result-of: new pdfkit
    then: end
    with: [pipe, "on"]
    views: "*"
  - library: OpenTelemetry
    result-of: "*racer.startSpan"
    release: [end, finish]
    scarce: true

  - library: Express and node:http
    after:
      [res.send, res.json, res.jsonp, res.sendStatus, res.redirect, res.sendFile, res.download,
       res.end, response.end, response.send, response.sendStatus, response.redirect]
    never: [send, json(*), jsonp, sendStatus, redirect, render, sendFile, download, writeHead,
            setHeader, set, header, cookie, clearCookie, status, write]
  - library: Fastify
    after: reply.send
    never: [send, redirect, header, code]
  - library: Express and node:http
    after: [res.status(*), res.writeHead, response.status(*), response.writeHead]
    then: [end, "send*", json, jsonp, render, redirect, download, destroy, format, view]
    unless: [flushHeaders, flush, "on", once]
  - library: Express and node:http
    parameters: [req, res]
    answer: &answers [send, json, end, sendStatus, sendFile, render, redirect, status]
    in: &routing [get, post, put, patch, delete, all, use, createServer]
  - library: Express and node:http
    parameters: [request, response]
    answer: *answers
    in: *routing
  - call: [res.status, res.set, res.header, res.setHeader, res.type, res.contentType, res.cookie,
           res.clearCookie, res.location, res.append, res.attachment, res.vary, res.writeHead,
           response.status, response.set, response.header, response.setHeader, response.type,
           response.contentType, response.cookie, response.clearCookie, response.writeHead]
    does: returns-itself

  - library: pg
    result-of: ["await *ool.connect()", "await *ool().connect()", await db.connect()]
    release: [release, end, close, done]
    scarce: true
    with: [query, release]
  - library: pg
    after: "*ool.connect().release"
    never: release
  - library: pg and mysql
    result-of: [new pg.Pool, mysql2/promise.createPool]
    release: await end
    with: [query, end]
  - library: pg and mysql
    after: [pg.Pool.end, "*mysql*.create*().end"]
    never: [query, execute, connect, getConnection]
  - library: pg-cursor
    result-of: query(pg-cursor)
    release: await close
  - library: pg
    result-of: new pg.Client
    release: await end
    scarce: true
    with: connect
    unless: [on(notification)]
  - library: pg
    result-of: new pg.Client
    call: await query
    needs: connect
  - library: pg and mysql
    after: [query(BEGIN), query(BEGIN ISOLATION*), query(BEGIN TRANSACTION), query(START TRANSACTION)]
    then: [query(COMMIT*), query(END*), commit]
    on-error: [query(ROLLBACK*), rollback]
  - library: pg and mysql
    after: ["*ool.connect().release", "*.getConnection().release", pg.Client.end]
    never: [query, execute, commit, rollback]
  - library: mysql
    result-of: ["await *ool.getConnection()", "await *mysql*.getConnection()",
                await db.getConnection(), await oracledb.getConnection]
    release: [release, end, destroy, close]
    scarce: true
    with: [query, execute]
  - library: mysql
    result-of: [await mysql2/promise.createConnection, await mariadb.createConnection]
    release: [await end, destroy, close]
    scarce: true
  - library: mysql
    result-of: [mysql.createConnection, mysql2.createConnection]
    release: [end, destroy, close]
    with: [query, execute]
    views: promise
  - library: SQLite and SQL Server
    result-of: [new better-sqlite3, new sqlite3.Database, await sqlite.open, new mssql.ConnectionPool]
    release: close
    views: [prepare, request, connect]
  - library: mysql
    after: await beginTransaction
    then: [commit, "commit*"]
    on-error: [rollback, "rollback*"]

  - library: MongoDB and Mongoose
    result-of: [new mongodb.MongoClient, await MongoClient.connect]
    release: await close
    views: [db, collection, connect, watch, find, aggregate]
  - library: MongoDB and Mongoose
    result-of: startSession
    release: await endSession
    scarce: true
    with: [startTransaction, withTransaction]
  - library: MongoDB and Mongoose
    result-of: [startSession, createQueryRunner]
    call: commitTransaction
    needs: startTransaction
  - library: MongoDB and Mongoose
    after: [mongodb.MongoClient.close, "*startSession().endSession"]
    never: [db, startSession, commitTransaction, abortTransaction]
    unless: connect
  - library: MongoDB and Mongoose
    result-of: [initializeOrderedBulkOp, initializeUnorderedBulkOp]
    then: execute
  - library: MongoDB, Mongoose and TypeORM
    after: ["*ession.startTransaction", "*startSession().startTransaction", "*unner.startTransaction",
            "*createQueryRunner().startTransaction"]
    then: commitTransaction
    on-error: [rollbackTransaction, abortTransaction, endSession]
  - library: TypeORM
    result-of: createQueryRunner
    release: await release
    scarce: true
    with: [connect, query, startTransaction]
    views: stream
  - library: TypeORM
    after: "*createQueryRunner().release"
    never: [query, commitTransaction, rollbackTransaction]
  - library: TypeORM and Kysely
    result-of: [db.insertInto, db.updateTable, db.deleteFrom]
    then: [execute, "execute*", compile]
    views: "*"
  - library: TypeORM and Kysely
    result-of: createQueryBuilder
    then: [execute, "get*", stream]
    with: [insert, update, delete, softDelete]
    views: "*"
  - library: Firebase
    result-of: [firestore.writeBatch, db.batch(), "*irestore*.batch()"]
    then: [commit, write, exec]
    with: [set, update, delete]
    views: "*"
  - library: Sequelize, Knex and Objection
    result-of: ["await *equelize.transaction()", "await *nex.transaction()", await db.transaction(),
                "await *equelize.startUnmanagedTransaction", await Model.startTransaction]
    then: commit
    on-error: rollback
  - library: Sequelize, Knex and Objection
    after: [transaction().commit, transaction().rollback]
    never: [commit, rollback]
  - library: Prisma
    result-of: new PrismaClient
    release: await $disconnect
  - library: Redis
    result-of: [redis.createClient, duplicate()]
    release: [await quit, disconnect, close, destroy, end, QUIT]
    with: connect
    unless: &subscribing [subscribe, pSubscribe, psubscribe, monitor, unref]
  - library: Redis
    result-of: redis.createClient
    call: [await get, await set, await del, await hSet, await incr, await publish, await subscribe]
    needs: connect
  - library: Redis
    result-of: "await *edlock.acquire"
    release: [await release, unlock, extend]
    scarce: true
  - library: Redis
    result-of: [new ioredis, new ioredis.Redis]
    release: [await quit, disconnect]
    unless: *subscribing
  - library: Redis
    result-of: ["*edis*.multi()", "*lient.multi()", cache.multi(), "*edis*.pipeline()"]
    then: [exec, "exec*", EXEC, discard]
    views: "*"
  - library: Redis
    after: ["redis.createClient().quit", ioredis.quit]
    never: [get, set, del, expire, incr, hGet, hSet, hget, hset, publish]
    unless: connect
  - library: AMQP
    result-of: await amqplib.connect
    release: await close
    views: [createChannel, createConfirmChannel]
    unless: "on"
  - library: KafkaJS
    result-of: ["*afka.producer", "*afka.admin"]
    release: await disconnect
    with: connect
  - library: KafkaJS
    result-of: ["*afka.producer", "*afka.consumer"]
    call: [send, sendBatch, run]
    needs: connect
  - library: Neo4j
    result-of: "*river.session"
    release: await close
    with: [run, executeRead, executeWrite]

  - library: Playwright and Puppeteer
    result-of: [await chromium.launch, await firefox.launch, await webkit.launch,
                "await puppeteer*.launch"]
    release: [await close, disconnect]
    scarce: true
    views: [newPage, newContext, pages, createBrowserContext, wsEndpoint]
  - library: Playwright and Puppeteer
    result-of: ["await *rowser.newPage", "await *rowser.newContext"]
    release: await close
    views: [newPage, pages]
  - library: Playwright and Puppeteer
    after: ["*launch().close", "*newPage().close"]
    never: [newPage, newContext, goto, screenshot, pdf, evaluate, click, content]
  - library: Selenium
    result-of: ["*forBrowser().build()", "set*Options().build()"]
    release: [await quit, close]
    scarce: true
    views: "find*"

  - library: DOM
    result-of: new XMLHttpRequest
    call: [send, setRequestHeader]
    needs: open
  - library: DOM
    result-of: new XMLHttpRequest
    then: send
    with: open
  - library: DOM
    after: XMLHttpRequest.send
    never: [setRequestHeader, send]
    unless: open
  - library: DOM
    after: ["*fetch().json", "*fetch().text", "*fetch().blob", "*fetch().arrayBuffer"]
    never: [json, text, blob, arrayBuffer, formData, clone]
  - library: DOM
    after: ["*getContext().save", CanvasRenderingContext2D.save, ctx.save(), "*ontext.save()"]
    then: restore
    with: [translate, rotate, scale, transform, clip, stroke, fill, fillRect, fillText, drawImage]
  - library: DOM
    result-of: new FileReader
    then: [readAsText, "readAs*"]
  - library: DOM
    result-of: &observers
      [new ResizeObserver, new IntersectionObserver, new MutationObserver, new PerformanceObserver]
    then: observe
  - library: DOM
    result-of: [await createWritable]
    then: [close, abort]
    with: write
  - library: DOM
    result-of: createOscillator
    call: stop
    needs: start
  - library: timers
    result-of: setInterval
    release: [global.clearInterval, global.clearTimeout]
    with: clearInterval
    scarce: true
  - library: DOM
    result-of: URL.createObjectURL
    undo: URL.revokeObjectURL
  - library: timers
    result-of: setInterval
    undo: [global.clearInterval, global.clearTimeout]
    in: &mounting
      [useEffect, useLayoutEffect, useFocusEffect, componentDidMount, onMount, onMounted,
       onBeforeMount, mounted, created, beforeMount, ngOnInit, ngAfterViewInit, connectedCallback,
       watchEffect]
  - library: timers
    result-of: setTimeout
    undo: [global.clearTimeout, global.clearInterval]
    kept: true
    in: *mounting
  - library: timers
    result-of: requestAnimationFrame
    undo: global.cancelAnimationFrame
    kept: true
    in: *mounting
  - library: DOM
    after: addEventListener
    undo: [removeEventListener, close, abort]
    unless: [once, signal]
    in: *mounting
  - library: event emitters and sockets
    after: ["on", $on, addListener]
    undo: ["off", $off, removeListener, removeAllListeners, "un", disconnect, close, remove, destroy,
           dispose, terminate, stop, end, quit, kill]
    in: *mounting
  - library: DOM
    result-of: *observers
    undo: [disconnect, unobserve]
    in: *mounting
  - library: DOM
    result-of: [new WebSocket, new EventSource, new BroadcastChannel, new Worker, socket.io-client,
                io]
    undo: [close, terminate, disconnect]
    in: *mounting
  - library: DOM
    result-of: geolocation.watchPosition
    undo: geolocation.clearWatch
    in: *mounting
  - library: DOM
    result-of: mediaDevices.getUserMedia
    undo: "*.stop"
    in: *mounting
  - library: RxJS and stores
    result-of: ["*$.subscribe", "*Subject.subscribe", "*tore.subscribe", events.subscribe,
                "select().subscribe", "interval().subscribe", "fromEvent().subscribe"]
    undo: unsubscribe
    unless: ["take*", first, "until*"]
    in: *mounting
  - library: RxJS and stores
    result-of: subscribe
    undo: unsubscribe
    unless: ["take*", first, "until*"]
    kept: true
    in: *mounting
  - library: React Native
    result-of: [addListener, addEventListener]
    undo: remove
    kept: true
    in: *mounting
  - library: Firebase
    result-of: [onSnapshot, onAuthStateChanged, onIdTokenChanged, onValue, onChildAdded]
    undo: [unsubscribe, "*.off"]
    unless: onlyOnce
    in: *mounting
  - library: Chart.js
    result-of: new Chart
    undo: destroy
    in: [useEffect, useLayoutEffect]

  - call: [forEach, map, flatMap, filter, reduce, some, every, withTransaction]
    does: calls-back-at-once
  - call: pipe
    does: forwards
  - call: [destroy, dispose, teardown, cleanup, shutdown, ngOnDestroy, onModuleDestroy,
           onApplicationShutdown, componentWillUnmount, disconnectedCallback]
    does: tears-down
  - call: [preventDefault, stopPropagation]
    does: release-is-optional
  - call: session
    does: borrows-argument
  - call: [process.exit, process.abort]
    does: ends-process

managed:
  # A handler of signals is meant to last.
  - process.on(SIG*)
  # The URL of a media stream holds no data.
  - URL.createObjectURL(*stream)
  # What it holds back is at most a part of a character.
  - new StringDecoder
  # The page keeps it for as long as it has listeners.
  - matchMedia
  # A stream on a descriptor that is open already, such as standard output.
  - fs.createWriteStream(null)
  - fs.createWriteStream(undefined)
  - fs.createWriteStream(/dev/*)
