function publishAll(topics, broker) {
  for (const t2 of topics) {
    if (t2.archived) {
      continue;
    }
    broker.open(t2.id);
    broker.publish(t2.title, t2.posts);
    broker.close(t2.id);
  }
}
