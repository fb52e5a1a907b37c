// Rapier as a worker. The protocol is in internal/worker/protocol.go.
import { createInterface } from "node:readline";
import RAPIER from "@dimforge/rapier2d-compat";

await RAPIER.init();

let world, bodies, task, bytesBefore, snapshot;

function shapes(b) {
  const { ColliderDesc } = RAPIER;
  if (!b.Parts) return [b.Round ? ColliderDesc.ball(b.Half.X) : ColliderDesc.cuboid(b.Half.X, b.Half.Y)];
  return b.Parts.map(({ Vertices: v, Radius }) => {
    if (v.length === 1) return ColliderDesc.ball(Radius).setTranslation(v[0].X, v[0].Y);
    if (v.length === 2) return ColliderDesc.capsule((v[1].X - v[0].X) / 2, Radius).setRotation(Math.PI / 2); // all are level
    return ColliderDesc.convexPolyline(new Float32Array(v.flatMap((p) => [p.X, p.Y])));
  });
}

function add(scene, b) {
  const { RigidBodyDesc } = RAPIER;
  const desc = (b.Mass > 0 ? RigidBodyDesc.dynamic() : b.Turns ? RigidBodyDesc.kinematicVelocityBased() : RigidBodyDesc.fixed())
    .setTranslation(b.Pos.X, b.Pos.Y)
    .setLinvel(b.Vel.X, b.Vel.Y)
    .setRotation(b.Angle ?? 0)
    .setAngvel(b.Spin ?? 0)
    .setGravityScale(b.Weightless ? 0 : 1)
    .setCanSleep(scene.Sleep)
    .setCcdEnabled(scene.Fast)
    .setSoftCcdPrediction(scene.Fast ? Math.hypot(b.Vel.X, b.Vel.Y) * world.timestep * 2 : 0);
  const body = world.createRigidBody(b.Turns ? desc : desc.lockRotations());
  for (const shape of shapes(b)) { // a dynamic body has one
    world.createCollider(shape.setMass(b.Mass).setFriction(b.Friction).setRestitution(b.Restitution), body);
  }
  return body;
}

// World.step is this and a slow loop over the bodies in JavaScript.
function tick() {
  const w = world;
  w.physicsPipeline.step(
    w.gravity, w.integrationParameters, w.islands, w.broadPhase, w.narrowPhase,
    w.bodies, w.colliders, w.softBodies, w.impulseJoints, w.multibodyJoints, w.ccdSolver,
  );
}

function save() {
  snapshot = world.takeSnapshot();
}

const tasks = {
  "tick": { step: tick },
  "tick+save": { step() { tick(); save(); } },
  "save": { prepare: tick, step: save },
};

// "external" takes in the wasm memory, which never shrinks: this is its peak.
function liveBytes() {
  globalThis.gc();
  globalThis.gc();
  const { heapUsed, external } = process.memoryUsage();
  return heapUsed + external;
}

function open(job) {
  task = tasks[job.Task];
  if (!task) return { Error: `rapier has no task "${job.Task}"` };
  world?.free();
  world = new RAPIER.World({ x: 0, y: job.Data.Gravity });
  world.timestep = 1 / 60;
  bodies = job.Data.Bodies.map((b) => add(job.Data, b));
  for (let i = 0; i < job.Warmup; i++) tick();
  return {};
}

function run(turn) {
  const Times = [];
  const began = process.hrtime.bigint();
  while (Times.length < turn.Steps) {
    task.prepare?.();
    const start = process.hrtime.bigint();
    task.step();
    const end = process.hrtime.bigint();
    Times.push(Number(end - start));
    if (turn.Limit > 0 && end - began >= turn.Limit) break;
  }
  return { Times };
}

function look() {
  const Motions = bodies.map((body) => {
    const pos = body.translation(), vel = body.linvel();
    return [pos.x, pos.y, vel.x, vel.y, body.rotation(), body.angvel()];
  });
  return { Motions };
}

function finish() {
  return { Bodies: bodies.length, Bytes: liveBytes() - bytesBefore, Figures: { SavedBytes: snapshot?.length } };
}

function answer(request) {
  if (request.Open) return open(request.Open);
  if (request.Run) return run(request.Run);
  return request.Look ? look() : finish();
}

const lines = createInterface({ input: process.stdin });
bytesBefore = liveBytes();
lines.on("line", (line) => console.log(JSON.stringify(answer(JSON.parse(line)))));
