# What widely used libraries ask of their callers, by their own documentation and declarations.
# The format is that of `protocols` and `managed` in .naturalize.yaml: see docs/calls.md.
# After a change, run `python -m naturalize.training.calls.stated` and `make docs`.

protocols:
  - library: java.io
    result-of:
      - new FileInputStream
      - new FileOutputStream
      - new FileReader
      - new FileWriter
      - new RandomAccessFile
      - new Scanner(*.File)
      - new Scanner(*.Path)
      - new PrintWriter(*.File)
      - new PrintWriter(*.String)
      - new PrintStream(*.File)
      - new PrintStream(*.String)
      - new java.util.zip.ZipFile
      - new JarFile
    release: close
  - library: java.io
    result-of: [getResourceAsStream, URL.openStream]
    gives: java.io.InputStream
    release: close
  - library: java.nio
    result-of: [Files.lines, Files.list, Files.walk, Files.find]
    gives: java.util.stream.Stream
    release: close
  - library: java.nio
    result-of:
      - Files.newDirectoryStream
      - Files.newInputStream
      - Files.newOutputStream
      - Files.newBufferedReader
      - Files.newBufferedWriter
      - Files.newByteChannel
      - FileChannel.open
      - SocketChannel.open
      - ServerSocketChannel.open
      - DatagramChannel.open
      - Selector.open
      - AsynchronousFileChannel.open
      - FileSystems.newFileSystem
      - newWatchService
    release: close
  - library: java.nio
    result-of: [java.nio.ByteBuffer.allocate, java.nio.ByteBuffer.allocateDirect]
    with: "put*"
    call: ["*Channel.write", "*Channel.send"]
    needs: &rewinding [flip, rewind, position(*), clear, reset]
  - library: java.nio
    result-of: [java.nio.ByteBuffer.allocate, java.nio.ByteBuffer.allocateDirect]
    with: "put*"
    call: [get(), getInt(), getLong(), getShort(), getDouble(), getFloat(), getChar()]
    needs: *rewinding
  - library: java.nio
    after: ["java.nio.channels.*Channel.close"]
    never: [read, write, size, force, position, transferTo, transferFrom]
  - call: [Stream.onClose, Stream.parallel, Stream.sequential, Stream.unordered, Stream.peek,
           Stream.takeWhile, Stream.dropWhile]
    does: returns-itself
  - library: java.net
    result-of:
      - new java.net.Socket
      - new java.net.ServerSocket
      - new DatagramSocket
      - java.net.ServerSocket.accept
    release: close
  - library: java.io
    after: ["java.io.*Stream.close", "java.io.File*er.close", "java.io.Buffered*er.close"]
    never: [read, readLine, readAllBytes, write, newLine, append]
  - library: java.util
    result-of: [new java.util.zip.Deflater, new java.util.zip.Inflater]
    release: [end, close]
  - library: java.util
    result-of: [new GZIPOutputStream, new DeflaterOutputStream, new ZipOutputStream,
                new JarOutputStream, new CipherOutputStream]
    then: [close, finish]
    with: [write, putNextEntry]
  - library: java.util
    result-of: [new java.util.zip.ZipOutputStream, new JarOutputStream]
    call: write
    needs: putNextEntry
  # A timer whose task is to come is meant to outlive its function.
  - library: java.util
    result-of: new Timer
    release: [cancel, stop]
    with: "schedule*"
    unless: "schedule*"
  - library: java.lang
    after: java.lang.Thread.start
    never: [start, setDaemon]
  - library: java.lang
    result-of: [ProcessBuilder.start, Runtime.exec]
    call: exitValue
    needs: [waitFor, isAlive, onExit, "destroy*"]
  - library: java.beans
    after: addPropertyChangeListener(this)
    undo: removePropertyChangeListener
    in: &lifecycle [onCreate, onStart, onResume, onCreateView, onViewCreated, onAttachedToWindow]
  - library: java.util
    after: java.util.Scanner.close
    never: ["next*", "hasNext*"]

  - library: JDBC
    result-of: [DriverManager.getConnection, "*DataSource.getConnection"]
    gives: java.sql.Connection
    release: close
    views: unwrap
    scarce: true
  - library: JDBC
    result-of: [Connection.createStatement, Connection.prepareStatement, Connection.prepareCall,
                "*Statement.executeQuery", "*Statement.getGeneratedKeys"]
    release: close
  - library: JDBC
    result-of: [Connection.prepareStatement, Connection.prepareCall]
    then: [executeUpdate, "execute*"]
    with: ["set*", addBatch]
    unless: [getMetaData, getParameterMetaData, unwrap]
  - library: JDBC
    result-of: [Connection.prepareStatement, Connection.prepareCall]
    with: [setString, setInt, setLong, setDouble, setBoolean, setObject, setDate,
                       setTimestamp, setBigDecimal, setBytes, setNull]
    call: [executeUpdate(), executeQuery(), execute(), addBatch()]
    needs: [setString, "set*"]
  - library: JDBC
    result-of: [Connection.createStatement, Connection.prepareStatement, Connection.prepareCall]
    call: executeBatch
    needs: addBatch
  - library: JDBC
    result-of: [Connection.createStatement, Connection.prepareStatement, Connection.prepareCall]
    call: [getGeneratedKeys, getResultSet, getUpdateCount]
    needs: [execute, "execute*"]
  - library: JDBC
    after: ["java.sql.*Statement.addBatch"]
    then: [executeBatch, executeLargeBatch]
    unless: clearBatch
  - library: JDBC
    after: Connection.setAutoCommit(false)
    then: [commit, setAutoCommit(true)]
    on-error: [rollback]
    with: [createStatement, prepareStatement, prepareCall, rollback, close]
    unless: [setReadOnly, getAutoCommit]
  - library: JDBC
    result-of: ["*Statement.executeQuery", "*Statement.getGeneratedKeys"]
    call: &columns
      [getString, getInt, getLong, getShort, getDouble, getFloat, getBoolean, getObject, getDate,
       getTime, getTimestamp, getBigDecimal, getBytes, getBlob]
    needs: [next, first, last, absolute, relative, previous]
  - library: JDBC
    after: [java.sql.Connection.close, "java.sql.*Statement.close", java.sql.ResultSet.close]
    never: [createStatement, "prepare*", "execute*", commit, rollback, next, getString, getInt]

  - library: JPA and Hibernate
    result-of: [createEntityManager, "*SessionFactory*.openSession"]
    release: close
    scarce: true
  - library: JPA and Hibernate
    after: ["*Transaction.begin", "*getTransaction().begin"]
    then: commit
    on-error: [rollback, setRollbackOnly]
  - library: JPA and Hibernate
    result-of: org.hibernate.Session.beginTransaction
    then: commit
    with: [rollback, isActive]
  - library: JPA and Hibernate
    result-of: "*ession.beginTransaction"
    undo: "*.commit"
    with: [persist, save, saveOrUpdate, merge, update, delete, executeUpdate]
  - library: JPA and Hibernate
    after: [EntityManager.close, org.hibernate.Session.close]
    never: [find, get, persist, save, merge, remove, flush, "create*Query", getTransaction]
  - library: Spring
    after: "*TransactionManager.getTransaction(*)"
    then: commit
  - library: MyBatis
    result-of: "*SqlSessionFactory.openSession()"
    then: commit
    with: [insert, update, delete]
  - library: JPA and Hibernate
    result-of: [EntityManager.createQuery, EntityManager.createNativeQuery, EntityManager.createNamedQuery]
    gives: javax.persistence.Query
    then: [executeUpdate, "get*", list, stream, "unique*"]
    with: setParameter
    unless: unwrap
  - call: ["*Query.set*"]
    does: returns-itself
  - call: getTransaction()
    does: returns-the-same

  - library: locks
    after:
      - "java.util.concurrent.locks.*Lock.lock()"
      - "java.util.concurrent.locks.*Lock.lockInterruptibly"
      - "java.util.concurrent.locks.*Lock.tryLock"
      - RLock.lock()
      - RLock.tryLock
    release: unlock
  - library: locks
    after: [StampedLock.writeLock, StampedLock.readLock]
    release: [unlock, "unlock*", "tryConvert*"]
  - library: locks
    after: Semaphore.tryAcquire()
    release: release
  - library: executors
    result-of:
      - Executors.newFixedThreadPool
      - Executors.newSingleThreadExecutor()
      - Executors.newCachedThreadPool()
      - Executors.newWorkStealingPool
      - new ForkJoinPool
    release: [shutdown, shutdownNow, close]
  # Shutting it down would cancel the task that repeats.
  - library: executors
    result-of: [Executors.newScheduledThreadPool, Executors.newSingleThreadScheduledExecutor]
    release: [shutdown, shutdownNow, close]
    unless: [scheduleAtFixedRate, scheduleWithFixedDelay]
  - library: executors
    after: ["*ExecutorService.shutdown", "*ExecutorService.shutdownNow"]
    never: [submit, execute, invokeAll, invokeAny, "schedule*"]
  - library: executors
    result-of: ["Executors.new*"]
    call: awaitTermination
    needs: [shutdown, shutdownNow, close]
  - library: ThreadLocal
    after: "*ThreadLocal.set"
    release: [remove, set]
    unless: get
  - library: SLF4J
    after: MDC.put
    undo: [remove, clear]
    in: [doFilter, doFilterInternal, preHandle]
  - library: OpenTelemetry
    result-of: startSpan()
    release: end
    scarce: true

  - library: OkHttp
    result-of: ["okhttp3.Call.execute", "newCall().execute", "*Chain.proceed(*)"]
    # Reading the body closes it too.
    release: [close, body]
    unless: newBuilder
    with: [code, isSuccessful, header, headers, message, close, body]
  - library: OkHttp
    after: [okhttp3.Response.close, "newCall().execute().close"]
    never: [body, peekBody]
  - library: OkHttp
    result-of: OkHttpClient.newCall
    then: [execute, enqueue]
  - library: Apache HttpClient
    result-of: [HttpClients.createDefault, HttpClients.createSystem, HttpClientBuilder.build]
    release: [close, getConnectionManager]
    views: &entities [execute, getEntity, getContent]
  - library: Apache HttpClient's connection manager
    result-of: new DefaultHttpClient
    release: [shutdown, getConnectionManager, close]
    views: *entities
  - library: Apache HttpClient
    result-of: CloseableHttpClient.execute
    release: close
    with: [getStatusLine, getCode]
    unless: getEntity
  - library: JAX-RS
    result-of: ClientBuilder.newClient
    release: close
    views: target
  - library: JAX-RS
    result-of: [request().get(), request().post, request().put, request().delete(), header().post,
                header().put, header().get(), accept().post, accept().get()]
    release: [close, readEntity, bufferEntity]
    with: [getStatus, getStatusInfo]
    unless: getEntity
  - library: java.net
    result-of: URL.openConnection
    call: getOutputStream
    needs: [setDoOutput, setRequestMethod]
  - library: java.net
    after: ["*URLConnection.connect", "*URLConnection.getResponseCode",
            "*URLConnection.getInputStream", "*URLConnection.getOutputStream"]
    never: [setRequestMethod, setRequestProperty, addRequestProperty, setDoOutput, setDoInput,
            setUseCaches, setChunkedStreamingMode, setFixedLengthStreamingMode]
  - library: java.net
    result-of: "*URLConnection.getInputStream"
    release: close
  - library: java.net
    result-of: URL.openConnection
    release: disconnect
    with: disconnect
  - library: Servlets and Spring
    result-of: [MultipartFile.getInputStream, "*Resource.getInputStream"]
    gives: java.io.InputStream
    release: close
  - library: Servlets and Spring
    after: [HttpServletResponse.sendRedirect, HttpServletResponse.sendError,
            HttpServletResponse.flushBuffer]
    never: [sendRedirect, sendError, setStatus, setHeader, addHeader, addCookie, setContentType]
  - library: Selenium
    result-of: [new ChromeDriver, new FirefoxDriver, new EdgeDriver, new RemoteWebDriver]
    release: [quit, close]
    scarce: true
    views: "find*"
  - library: Netty
    result-of: [readRetainedSlice, retainedSlice, retainedDuplicate]
    release: release
  - library: Netty
    result-of: new HttpPostRequestDecoder
    release: [destroy, cleanFiles]
  - library: Jackson
    result-of: ["*Mapper.createGenerator", JsonFactory.createGenerator]
    release: [close, flush]
  - library: Jakarta Mail
    result-of: ["*Session.getTransport", "*Session.getStore"]
    release: close
    with: connect
  - library: Jedis
    result-of: [JedisPool.getResource, new Jedis]
    release: close
    scarce: true
  - library: Kafka
    result-of: [new KafkaProducer, new KafkaConsumer, AdminClient.create]
    release: close
  - library: Kafka
    result-of: new KafkaConsumer
    call: poll
    needs: [subscribe, assign]
  - library: JMS and RabbitMQ
    result-of: ["*ConnectionFactory.createConnection", "*ConnectionFactory.newConnection"]
    release: close
    views: [createSession, createChannel]
    unless: start
  - library: MongoDB
    result-of: [MongoClients.create, new MongoClient]
    release: close
    views: [getDatabase, getCollection]
  - library: Apache POI and PDFBox
    result-of: [WorkbookFactory.create, PDDocument.load, Loader.loadPDF, new PDDocument]
    release: close
    views: [getSheet, getSheetAt]

  - library: Android
    result-of: &queries
      - SQLiteDatabase.query
      - SQLiteDatabase.rawQuery
      - "*Resolver.query"
      - "*Resolver().query"
    gives: android.database.Cursor
    release: close
  - library: Android
    result-of: ["*Cursor", "query*"]
    release: close
    with: [moveToFirst, moveToNext]
  - library: Android
    result-of: *queries
    call: *columns
    needs: [moveToFirst, "move*"]
  - library: Android
    result-of: ["*references.edit()", "*references().edit()", "*refs.edit()"]
    gives: android.content.SharedPreferences.Editor
    then: [apply, commit]
    with: ["put*", remove, clear]
  - library: Android
    result-of: [Parcel.obtain, VelocityTracker.obtain]
    release: recycle
  - library: Android
    result-of: [openFileDescriptor, openAssetFileDescriptor]
    release: [close, detachFd]
    views: ["create*Stream", getFileDescriptor]
  - library: Android
    after: [SurfaceHolder.lockCanvas, getHolder().lockCanvas]
    then: unlockCanvasAndPost
  - library: Android
    result-of: new HandlerThread
    call: getLooper
    needs: start
  - library: Realm
    result-of: Realm.getDefaultInstance
    release: close
    views: "*"
  - library: Realm
    after: Realm.beginTransaction
    then: commitTransaction
    on-error: cancelTransaction
  - library: Android
    result-of: [openOutputStream, openFileOutput]
    gives: java.io.OutputStream
    release: close
  - library: Android
    result-of: [openInputStream, openFileInput, openRawResource, AssetManager.open,
                "*getAssets().open"]
    gives: java.io.InputStream
    release: close
  - library: Android
    result-of: [obtainStyledAttributes, obtainTypedArray]
    gives: android.content.res.TypedArray
    release: [recycle, close]
  - library: Android
    after: SQLiteDatabase.beginTransaction*
    release: endTransaction
  - library: Android
    after: SQLiteDatabase.beginTransaction*
    then: setTransactionSuccessful
    with: endTransaction
  - library: Android
    result-of: ["*FragmentManager.beginTransaction", "*FragmentManager().beginTransaction"]
    gives: androidx.fragment.app.FragmentTransaction
    then: [commit, "commit*"]
  - call: [FragmentTransaction.add*, FragmentTransaction.re*, FragmentTransaction.set*,
           FragmentTransaction.show, FragmentTransaction.hide, "FragmentTransaction.*tach"]
    does: returns-itself
  - library: Android
    result-of: Snackbar.make
    gives: com.google.android.material.snackbar.Snackbar
    then: show
  - library: Android
    result-of: Toast.makeText
    gives: android.widget.Toast
    then: show
  - library: Android
    result-of: [new widget.PopupMenu, new widget.ListPopupWindow, new AlertDialog.Builder]
    then: [show, create]
    with: ["set*", inflate]
    views: "set*"
    unless: [getMenu, getContext, getDragToOpenListener]
  - library: Android
    result-of: [new widget.PopupMenu]
    then: show
    with: setOnMenuItemClickListener
    unless: getDragToOpenListener
  - library: Android
    result-of: ["*Dialog.Builder.create", "*DialogBuilder.create"]
    then: show
  - library: Android
    result-of: ["new *Dialog", "new *DialogFragment", "*Dialog.newInstance",
                "*DialogFragment.newInstance"]
    then: [show, "show*", "open*", "display*", "create*", "start*", "build*"]
    unless: "get*"
    views: "*"
    imports: android
  - library: Swing and JavaFX
    result-of: [java.awt.Graphics.create, java.awt.Graphics2D.create, getDrawGraphics]
    release: dispose
  - library: Swing and JavaFX
    result-of: [new javax.swing.JFrame, new javax.swing.JDialog]
    then: [setVisible(true), setVisible, show, dispose]
    with: ["set*", add]
    unless: ["get*", "is*"]
  - library: Swing and JavaFX
    result-of: [new javafx.scene.control.Alert, new javafx.stage.Stage]
    then: [show, showAndWait]
    with: "set*"
  - call: [Snackbar.set*, SharedPreferences.Editor.put*, SharedPreferences.Editor.remove,
           SharedPreferences.Editor.clear]
    does: returns-itself
  - library: Android
    result-of: [new MediaPlayer, MediaPlayer.create, new MediaRecorder, new MediaMetadataRetriever,
                new MediaExtractor, new AudioRecord, android.hardware.Camera.open]
    release: [release, close]
    unless: setOn*Listener
  - library: Android
    result-of: new MediaPlayer
    call: [start, seekTo]
    needs: [prepare, prepareAsync]
  - library: Android
    result-of: new MediaPlayer
    call: [prepare, prepareAsync]
    needs: setDataSource
  - library: Android
    result-of: new MediaRecorder
    call: setOutputFormat
    needs: [setAudioSource, setVideoSource]
  - library: Android
    result-of: new MediaRecorder
    call: [setAudioEncoder, setVideoEncoder, setVideoSize, setVideoFrameRate]
    needs: [setOutputFormat, setProfile]
  - library: Android
    result-of: new MediaRecorder
    call: prepare
    needs: setOutputFile
  - library: Android
    result-of: new MediaRecorder
    call: start
    needs: prepare
  - library: Android
    after: [MediaRecorder.prepare, MediaRecorder.start]
    never: [setAudioEncoder, setVideoEncoder, setVideoSize, setVideoFrameRate]
    unless: [stop, reset]
  - library: Android
    after: [MediaPlayer.release, MediaRecorder.release, android.hardware.Camera.release,
            AudioRecord.release]
    never: ["start*", "stop*", pause, reset, "prepare*", isPlaying, seekTo, takePicture, lock, unlock]
  - library: Android
    after: android.database.Cursor.close
    never: ["move*", getString, getInt, getLong, getCount]
  - library: Android
    after: [WakeLock.acquire(), WifiLock.acquire, MulticastLock.acquire]
    undo: release
  - library: Android
    after: [WakeLock.acquire(), WifiLock.acquire, MulticastLock.acquire]
    release: release
  - library: Android
    after: registerReceiver(*)
    undo: unregisterReceiver
  - library: Android
    after: registerContentObserver
    undo: unregisterContentObserver
    in: *lifecycle
  - library: Android
    after: "*ensorManager*.registerListener"
    undo: unregisterListener
  - library: Android
    after: requestLocationUpdates
    undo: [removeUpdates, removeLocationUpdates]
    in: *lifecycle
  - library: Android
    after: bindService
    undo: unbindService
    in: *lifecycle
  - library: Android
    after: [registerNetworkCallback, registerDefaultNetworkCallback]
    undo: unregisterNetworkCallback
    in: *lifecycle
  - library: Android
    after: observeForever
    undo: removeObserver
    in: *lifecycle
  - library: Firebase
    after: addAuthStateListener
    undo: removeAuthStateListener
    in: *lifecycle
  - library: EventBus
    after: "EventBus.getDefault().register"
    undo: unregister
  - library: EventBus
    after: "*Bus.register(this)"
    undo: unregister
    in: *lifecycle

  - call:
      - "com.fasterxml.jackson.*.readValue"
      - "com.fasterxml.jackson.*.readTree"
      - "com.fasterxml.jackson.*.writeValue"
      - "tools.jackson.*.readValue"
      - "tools.jackson.*.readTree"
      - "tools.jackson.*.writeValue"
      - "org.codehaus.jackson.*.readValue"
      - "org.codehaus.jackson.*.readTree"
      - "org.codehaus.jackson.*.writeValue"
      # Jackson's mappers are often inherited or chained, and then have no known type.
      - "[?].readValue"
      - "[?].readTree"
      - "[?].writeValue"
      - FileCopyUtils.copy*
      - FileUtils.copyInputStreamToFile
      - Okio.source
      - Okio.sink
      - loadFromXML
      - DocumentBuilder.parse
      - SAXParser.parse
      # These only wrap it, for whoever gets the result.
      - Optional.of*
      - List.of
      - Arrays.asList
      - Collections.singleton*
      - CompletableFuture.completedFuture
      - Response.ok
      - startManagingCursor
      - swapCursor
      - changeCursor
    does: closes-argument
  - call:
      - Files.copy
      - Properties.load
      - Properties.store
      - IOUtils.copy*
      - FileUtils.copyToFile
      - IOUtils.to*
      - IOUtils.read*
      - IOUtils.write
      - StreamUtils.copy*
      - ByteStreams.copy
      - ByteStreams.toByteArray
      - CharStreams.toString
      - ImageIO.read
      - ImageIO.write
      - KeyStore.load
      - KeyStore.store
      - BitmapFactory.decodeStream
      - Bitmap.compress
      - Gson.fromJson
      - Gson.toJson
      - JSONParser.parse
      - JsonParser.parse*
      - transferTo
    does: borrows-argument
  - call: [System.exit, Runtime.exit, Runtime.halt]
    does: ends-process
  - call: [destroy, dispose, shutdown, cleanup, onDestroy, onDestroyView, onCleared, onDisable,
           contextDestroyed]
    does: tears-down
  - call: [javax.swing.Timer.start, setVisible, show]
    does: stays-live
  - call: [Unpooled.buffer, "*URLConnection.getOutputStream"]
    does: release-is-optional

managed:
  # A container releases these.
  - "*ServletRequest.get*"
  - "*ServletResponse.get*"
  - "*RequestWrapper.get*"
  - "*ResponseWrapper.get*"
  - "*ServerHttpRequest.get*"
  - "*ServerHttpResponse.get*"
  - "*HttpInputMessage.get*"
  - "*HttpOutputMessage.get*"
  - PageContext.get*
  - JspContext.get*
  - ExternalContext.get*
  - ContainerRequestContext.get*
  - DataSourceUtils.getConnection
  - getCurrentSession
  # These give what someone else opened.
  - "java.sql.*Statement.getConnection"
  - DatabaseMetaData.getConnection
  - ResultSet.getStatement
  - "*Socket.get*Stream"
  - "Process.get*Stream"
  - getCursor()
  - swapCursor
  - getWritableDatabase
  - getReadableDatabase
  # Whether a temporary file outlives its function is for the author to say.
  - createTempFile
  - createTempDirectory
  # These hold nothing but memory.
  - new ByteArrayInputStream
  - new ByteArrayOutputStream
  - new StringReader
  - new StringWriter
  - new CharArrayReader
  - new CharArrayWriter
  - new Scanner(*.String)
  - IOUtils.toInputStream
  - Unpooled.wrappedBuffer
  - Unpooled.copiedBuffer
  # These keep no buffer of their own, so all is in memory at once.
  - new ObjectOutputStream(*.ByteArrayOutputStream)
  - new DataOutputStream(*.ByteArrayOutputStream)
  - new PrintStream(*.ByteArrayOutputStream)
