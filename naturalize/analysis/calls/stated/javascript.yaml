# What widely used libraries ask of their callers, by their own documentation and declarations.
# The format is that of `protocols` and `managed` in .naturalize.yaml: see docs/calls.md.
# After a change, run `python -m naturalize.training.calls.stated` and `make docs`.

protocols:
  - library: Node.js
    result-of: fs.openSync
    release: [fs.closeSync, fs.close]
  - library: Node.js
    result-of: [await fs/promises.open, await fs-extra.promises.open]
    release: await close
    unless: [createReadStream, createWriteStream, readLines, readableWebStream]
  - library: Node.js
    result-of: [fs.createWriteStream, fs-extra.createWriteStream]
    then: [end, close, destroy]
    with: write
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

  - library: Express and node:http
    after:
      [res.send, res.json, res.jsonp, res.sendStatus, res.redirect, res.sendFile, res.download,
       res.end, response.end, response.send, response.sendStatus, response.redirect]
    never: [send, json(*), jsonp, sendStatus, redirect, render, sendFile, download, writeHead,
            setHeader, cookie, write]
  - library: Express and node:http
    after: [res.status(*), res.writeHead, response.status(*), response.writeHead]
    then: [end, "send*", json, jsonp, render, redirect, download, destroy, format, view]
    unless: [flushHeaders, flush, "on", once]
  - library: Express and node:http
    parameters: [req, res]
    answer: &answers [send, json, end, sendStatus, sendFile, render, redirect, status]
  - library: Express and node:http
    parameters: [request, response]
    answer: *answers
  - call: [res.status, res.set, res.header, res.setHeader, res.type, res.contentType, res.cookie,
           res.clearCookie, res.location, res.append, res.attachment, res.vary, res.writeHead,
           response.status, response.set, response.header, response.setHeader, response.type,
           response.contentType, response.cookie, response.clearCookie, response.writeHead]
    does: returns-itself

  - library: pg
    result-of: ["await *ool.connect()"]
    release: [release, end, close]
    scarce: true
    with: query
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
    result-of: ["await *ool.getConnection()", "await *mysql*.getConnection()"]
    release: [release, end, destroy, close]
    scarce: true
    with: [query, execute]
  - library: mysql
    result-of: [await mysql2/promise.createConnection, await mariadb.createConnection]
    release: [await end, destroy, close]
    scarce: true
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
  - library: Sequelize and Knex
    result-of: ["await *equelize.transaction()", "await *nex.transaction()", await db.transaction()]
    then: commit
    on-error: rollback
  - library: Prisma
    result-of: new PrismaClient
    release: await $disconnect
    with: $connect
  - library: Redis
    result-of: redis.createClient
    release: [await quit, disconnect, close, destroy, end, QUIT]
    with: connect
    unless: &subscribing [subscribe, pSubscribe, psubscribe, monitor, unref]
  - library: Redis
    result-of: [new ioredis, new ioredis.Redis]
    release: [await quit, disconnect]
    unless: *subscribing
  - library: Redis
    result-of: ["*edis*.multi()", "*edis*.pipeline()", client.multi()]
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
    after: ["*launch().close", "*newPage().close"]
    never: [newPage, newContext, goto, screenshot, pdf, evaluate, click, content]
  - library: Selenium
    result-of: ["await *forBrowser().build()", "await set*Options().build()"]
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
    after: ["*getContext().save", CanvasRenderingContext2D.save]
    then: restore
    with: [translate, rotate, scale, transform, clip, stroke, fill, fillRect, fillText, drawImage]
  - library: DOM
    result-of: URL.createObjectURL
    undo: URL.revokeObjectURL
  - library: timers
    result-of: setInterval
    undo: [global.clearInterval, global.clearTimeout]
    in: &mounting
      [useEffect, useLayoutEffect, useFocusEffect, componentDidMount, onMount, onMounted,
       onBeforeMount, mounted, created, beforeMount, ngOnInit, ngAfterViewInit, connectedCallback]
  - library: DOM
    after: addEventListener
    undo: [removeEventListener, close, abort]
    unless: [once, signal]
    in: *mounting
  - library: event emitters and sockets
    after: ["on", $on, addListener]
    undo: ["off", $off, removeListener, removeAllListeners, "un", disconnect, close, remove, destroy,
           dispose]
    in: *mounting
  - library: DOM
    result-of: [new ResizeObserver, new IntersectionObserver, new MutationObserver,
                new PerformanceObserver]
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
    in: *mounting
  - library: Firebase
    result-of: [onSnapshot, onAuthStateChanged]
    undo: unsubscribe
    in: *mounting

  - call: [forEach, map, flatMap, filter, reduce, some, every, withTransaction]
    does: calls-back-at-once
  - call: session
    does: borrows-argument
  - call: [process.exit, process.abort]
    does: ends-process

managed:
  # A stream on a descriptor that is open already, such as standard output.
  - fs.createWriteStream(null)
  - fs.createWriteStream(undefined)
  - fs.createWriteStream(/dev/*)
