candela_layer(runtime USES engine)
