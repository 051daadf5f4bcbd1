/**
 * The demo's TensorFusion: its objects, and its hypervisors behind the API server's pod proxy.
 */
package dev.pcmconsole.services.demo.tensorfusion;
