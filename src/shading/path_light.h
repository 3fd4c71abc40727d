// Handing a tracer the light that a path has found. path_step.h reads it.

SHADING Vec3 limited(In(Tracing) job, Vec3 light, Mask indirect) {
    if (job.max_indirect == 0.0f) return light;
    return light * select(indirect, min(job.max_indirect / largest(light), Float(1.0f)), Float(1.0f));
}

SHADING Vec3 carried(In(Tracing) job, In(PathRecord) path, Vec3 light) {
    return limited(job, path.throughput * light, Uint(1u) < bounces_of(path));
}

SHADING void add_light(InOut(Step) step, In(Tracing) job, In(PathRecord) path, Vec3 light, Mask live) {
    Vec3 brought = carried(job, path, light);
    add_radiance(step, path.slot, brought, live && largest(brought) > 0.0f);
}

SHADING void add_guides(InOut(Step) step, In(Tracing) job, In(PathRecord) path, Vec3 albedo, Vec3 normal, Mask chosen) {
    if (traces(job, tracing_guides))
        set_guides(step, path.slot, min(path.throughput * albedo, Vec3(1.0f)), normal,
                   chosen && has(path.state, path_unguided));
}
