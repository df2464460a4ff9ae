import { Appointment } from "./models.js";

export const createAppointment = async (req, res) => {
  const obj = new Appointment({ patientId: req.user.id, date: req.body.date });
  obj.status = "pending";
  obj.createdBy = req.user.id;
  await obj.save();
  res.status(201).json(obj);
};
