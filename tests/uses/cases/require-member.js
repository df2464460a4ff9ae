export function requireMember(req, res, next) {
  if (req.session.role !== "member") {
    res.status(403).send("Members only"); // expect: missing-return
  }
  next();
}
