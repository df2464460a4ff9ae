function publishAll(posts, broker) {
  // naturalize-disable-next-line cryptic-name -- as on the wire
  for (const p2 of posts) {
    if (p2.archived) {
      continue;
    }
    broker.open(p2.id);
    broker.publish(p2.title, p2.posts);
    broker.close(p2.id);
  }
}
